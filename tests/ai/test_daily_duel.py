import random
from datetime import date

from bot.ai import CAPTAINS
from bot.ai.daily_duel import daily_duel
from bot.ai.learned.appraisal import Appraisal, chance_of
from bot.engine.choices import opening_sheet
from bot.engine.compass import distance


def test_a_date_gives_one_close_and_even_fight_in_which_thought_pays():
    duel = daily_duel(date(2026, 1, 2))
    position = duel.before.position
    assert duel == daily_duel(date(2026, 1, 2))
    assert position.round >= 3 and not position.outcome and distance(*(s.at for s in position.ships)) <= 12
    assert 0.3 <= chance_of(position, duel.ship) <= 0.7
    sheets = [opening_sheet(position, duel.ship), CAPTAINS["hard"](position, duel.ship, random.Random(0))]
    idle, cunning = Appraisal(position).worths(duel.ship, sheets)
    assert idle + 0.07 < cunning
