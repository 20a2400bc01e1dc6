"""How the random player's people choose what to do: partly at random, and partly to get on with a game."""

from collections import Counter, defaultdict
from functools import partial

from discord import app_commands

from bot.chat.ui.controls import Control
from bot.matches.attendance import to_remind
from tests.chat.every_request import member_menus
from tests.random_player import events
from tests.random_player.arguments import options_for, typed_into
from tests.random_player.daily_promises import is_daily
from tests.random_player.steps import Step
from tests.world import USER_SELECT

_OPEN_AT_ONCE = 4  # With more matches than this, none would get far.
_GRAVE = {"forget_now": 0.3, "no_challenges": 0.1, "never_mind": 0.3, "lobby_close": 0.3}
_GRAVE |= dict.fromkeys(("block_seat", "block_offer", "block_ship"), 0.2)


class Habits:
    def __init__(self, community, rng):
        self.community, self.rng, self.messages = community, rng, community.messages
        self.tried = Counter()  # It counts the steps of each kind.
        # Each run has its own tastes, since an even mix of everything seldom gets far with anything.
        self.taste = defaultdict(lambda: rng.choice([0.2, 1, 1, 4]))
        self.forms = []  # These are opened, and not yet sent.
        self.snapshot = community.snapshot()
        self.last = None

    def note(self, outcome):
        self.snapshot, self.last = outcome.after, outcome
        self.tried[outcome.step.kind] += 1
        if outcome.result and outcome.result.modal:
            self.forms.append(outcome)

    def choose(self):
        weights = {
            self.go_on: 60,
            self.get_on: 45,
            self.any_command: 14,
            self.open_card: 4,
            self.look_back: 4,
            self.play_daily: 5,
            self.fly_together: 6,
            self.any_member_menu: 1.5,
            self.shown_control: 8,
            self.old_control: 5,
            self.foreign_control: 2,
            self.again: 3,
            self.send_form: 10,
            self.event: 9,
        }
        while not (step := self._weighted(weights)()):
            pass
        crashes = step.human and self.rng.random() < 0.015
        return events.crash_during(self.community, self.rng, step) if crashes else step

    # Each of these returns a step, or None if it has none to offer now.

    def event(self):
        weights = {event: weight * self.taste[event] for event, weight in events.WEIGHTS.items()}
        return self._weighted(weights)(self.community, self.rng, self.snapshot)

    def go_on(self):
        """Tap something in the answer that has just come."""
        if not (self.last and self.last.answers):
            return None
        controls = self.last.answers[-1].controls
        sent = controls and self._weighted({sent: self._appeal(sent.control.action) for sent in controls})
        asks = any(sent.control.action == "never_mind" for sent in controls)
        return self.tap(self.last.step.human, sent) if sent and (asks or self.rng.random() < 0.45) else None

    def again(self):
        """A double tap."""
        return self.last and self.last.step.control and self.tap(self.last.step.human, self.last.step.control)

    def shown_control(self):
        """Anyone who can see it taps a recent control, preferably of a kind that is seldom tapped."""
        sent = self._any_control(recent=4)
        return sent and self.messages.current(sent.version) and self.tap(self._viewer(sent), sent)

    def old_control(self):
        sent = self._any_control()
        return sent and self.tap(self._viewer(sent), sent)

    def foreign_control(self):
        """A control that was sent to one person arrives from another, as if it stood in their own message."""
        sent, human = self._any_control(recent=10), self.rng.choice(self.community.humans)
        own = (v for v in reversed(self.messages.versions) if v.reader == human.id and v.controls)
        message = next(own, None)
        return sent and message and self.tap(human, sent, on=message)

    def send_form(self):
        if not self.forms:
            return None
        opened = self.forms.pop()
        human, channel, form = opened.step.human, opened.step.channel, opened.result.modal
        if not (
            self.community.can_enter(human, channel) and self.messages.exists(opened.step.control.version)
        ):
            return None
        field = form["components"][0]["component"]
        text = typed_into(self.rng, field, f"Xq{self.tried.total()}z")
        return Step(
            f"form {Control.parse(form['custom_id']).action}",
            f"{form['custom_id']} {text!r}",
            lambda: self.community.actor(human, channel).submit_modal(
                opened.result, {field["custom_id"]: text}
            ),
            human,
            channel,
            typed=text,
        )

    def any_command(self):
        """Any command of the bot's tree: mostly by a captain or a moderator, where a match is played."""
        rng, community = self.rng, self.community
        name = self._weighted(
            {name: self.taste[name] / (3 + self.tried[f"/{name}"]) for name in self.commands()}
        )
        human, channel = rng.choice(community.humans), rng.choice([*community.channels(), None])
        if (live := self.snapshot.having("running", "paused")) and rng.random() < 0.75:
            match = rng.choice(live)
            channel = rng.choice([match.venue.channel] * 4 + [None])
            if match.captains() and rng.random() < 0.8:
                human = community.human(rng.choice(match.captains()).user)
        if self.commands()[name].root_parent.default_permissions:
            human = self._moderator() if rng.random() < 0.7 else rng.choice(community.humans)
        return self.run(human, channel, name)

    def open_card(self):
        """Anyone opens the card anywhere. What is on it gets tapped as any answer does."""
        channel = self.rng.choice([*self.community.channels(), None])
        return self.run(self.rng.choice(self.community.humans), channel, "airship play")

    def look_back(self):
        """Open the review of a battle that lasted, or go a step further in the newest one."""
        for action in ("play_from", "review_page"):
            if (sent := self.messages.newest(action)) and self.rng.random() < 0.4:
                return self.tap(self._viewer(sent), sent)
        fought = [match.id for match in self.snapshot.having("finished", "cancelled") if match.round > 1]
        return self._tap_newest("review", self.rng.choice(fought)) if fought else None

    def play_daily(self):
        """Fly on in a daily battle, tap what its end offers, or open one. A moderator may book its post."""
        rng, community = self.rng, self.community
        channel = rng.choice([*community.channels(), None])
        if (begun := list(filter(is_daily, self.snapshot.having("running")))) and rng.random() < 0.7:
            return self.give_orders(begun[0], begun[0].captains()[0])
        if rng.random() < 0.15:
            return self.run(self._moderator(), channel, "battle settings", daily_post="on")
        if (sent := self.messages.newest("daily_share")) and rng.random() < 0.5:
            return self.tap(self._viewer(sent), rng.choice([sent, *sent.version.controls]))
        return self.run(rng.choice(community.humans), channel, "airship daily")

    def fly_together(self):
        """Start a mission from its page or go a step toward that, stock a shelf, or change a scenario."""
        rng, community = self.rng, self.community
        channel = rng.choice(community.channels())
        if rng.random() < 0.25:
            return self.run(self._moderator(), channel, "battle shelf")
        if (lobbies := self.snapshot.having("lobby")) and rng.random() < 0.4:
            lobby = rng.choice(lobbies)
            return lobby.maker and self._tap_newest("lobby_scenario", lobby.id, community.human(lobby.maker))
        if len(self.snapshot.having("lobby", "running", "paused")) > _OPEN_AT_ONCE:
            return None
        sent = self.messages.newest(rng.choice(["mission_alone", "mission_lobby", "missions"]))
        return self.tap(self._viewer(sent), sent) if sent else self.open_card()

    def any_member_menu(self):
        """Anyone uses a command of the menu that opens on a member."""
        rng, community = self.rng, self.community
        channel, name = rng.choice(community.channels()), rng.choice(member_menus(community.world))
        human, other = rng.choices(community.members(community.guild_of(channel)), k=2)
        if not community.actor(human, channel).available_commands(community.handle(channel)):
            return None
        act = partial(community.use_member_menu, human, channel, name, other)
        return Step(f"/{name}", f"in {channel} on {other.id}", act, human, channel)

    def get_on(self):
        """Do what some lobby, match or tournament waits for, or start one."""
        live = self.snapshot.having("lobby", "running", "paused")
        # The oldest most often, so that some are played to their end.
        moves = {partial(self.advance, match): 6 / place for place, match in enumerate(live, 1)}
        signing_up = [t for t in self.snapshot.tournaments.values() if t.status == "sign_up"]
        moves |= {partial(self.sign_up, tournament): 6 for tournament in signing_up}
        moves[self.start_something] = 2 if len(live) < _OPEN_AT_ONCE else 0.1
        return self._weighted(moves)()

    def start_something(self):
        rng, community = self.rng, self.community
        channel = rng.choice([c for c in community.channels() if not community.handle(c).is_thread])
        guild, time = community.guild_of(channel), rng.choice(["30 min", "1 h"])
        human, other = rng.choices(community.members(guild), k=2)
        short = {
            "time": time,
            "round_limit": rng.choice([5, 10]),
            "scenario": rng.choice(["skirmish", "skirmish", "melee"]),
            "thread": rng.random() < 0.5,
        }
        cup = {"name": "Cup", "format": rng.choice(["knockout", "league"]), "time": time}
        no_cup = all(tournament.over for tournament in self.snapshot.tournaments.values())
        starts = {
            lambda: self.run(
                human, channel, "airship challenge", opponent=other.members[guild], time=time
            ): 3,
            lambda: self.run(human, channel, "airship challenge", time=time): 2,
            lambda: self.run(self._moderator(), channel, "battle new", **short): 3,
            lambda: self.run(self._moderator(), channel, "tournament new", **cup): 2 * no_cup,
            lambda: self.run(human, None, "airship learn"): 1,
            lambda: self._tap_newest("rematch", rng.choice(list(self.snapshot.matches) or [0])): 1,
        }
        return self._weighted({start: starts[start] * self.taste[n] for n, start in enumerate(starts)})()

    def sign_up(self, tournament):
        if len(tournament.contestants) >= self.rng.randint(3, 7):
            return self._tap_newest("cup_start", tournament.id, self._moderator())
        return self._tap_newest("cup_join", tournament.id)

    def advance(self, match):
        if match.status == "lobby":
            return self._fill(match)
        rng, community = self.rng, self.community
        humans = [community.human(seat.user) for seat in match.humans_aloft()]
        if match.offer and rng.random() < 0.7:
            return self._tap_newest(rng.choice(["agree"] * 4 + ["disagree"]), match.id, rng.choice(humans))
        if any(seat.handover for seat in match.seats) and rng.random() < 0.7:
            return self._tap_newest("take_ship", match.id)
        if match.status == "paused" and match.venue.guild:
            here = match.venue.channel if match.venue.channel in community.channels() else None
            place = here or rng.choice(community.channels(match.venue.guild))
            return self.run(self._moderator(), place, "battle resume", match=match.id)
        if not humans:
            return events.wait(community, rng, self.snapshot, 60)
        if rng.random() < 0.1:
            cup = ["tournament result", "tournament withdraw"] if match.tournament else []
            name = rng.choice(["airship offer", "airship offer", "airship away", "airship handover", *cup])
            return self.run(
                self._moderator() if name in cup else rng.choice(humans), match.venue.channel, name
            )
        if match.round > 1 and rng.random() < (0.3 if match.tournament else 0.08):
            return self.run(rng.choice(humans), match.venue.channel, "airship concede")
        return self.give_orders(match, rng.choice(to_remind(match) or match.humans_aloft()))

    def give_orders(self, match, seat):
        human = self.community.human(seat.user)

        def own(sent):
            here = sent.control.match, sent.control.round, sent.control.ship
            return here == (match.id, match.round, seat.ship) and self.community.can_see(human, sent.version)

        ready = self.messages.newest("ready", own)
        last = self.last.step
        refused = (
            last.human is human and last.kind == "tap ready" and not self.last.answers[-1].having("ready")
        )
        if ready is None or (refused and last.control is ready):
            return self._tap_newest("orders", match.id, human)
        changes = ready.version.having("mate") * 3 + ready.version.controls
        return self.tap(human, self.rng.choice(changes) if self.rng.random() < 0.25 else ready)

    def end_duel(self, duel):
        """A step toward the end of a duel: a concession, or else time."""
        # A captain with several matches is first asked which one is meant.
        asked = self.last.answers and self.last.answers[-1].having("concede_now", "pick")
        step = asked and self.tap(self.last.step.human, asked[0], pick=Control("concede", duel.id).custom_id)
        if not step and self.rng.random() < 0.7:
            human = self.community.human(self.rng.choice(duel.captains()).user)
            step = self.run(human, duel.venue.channel, "airship concede") or self.advance(duel)
        return step or events.wait(self.community, self.rng, self.snapshot, 3600)

    def _fill(self, lobby):
        if lobby.maker and self.rng.random() < 0.25:
            return self._change_rules(lobby, self.community.human(lobby.maker))
        if invited := [seat for seat in lobby.seats if seat.invited]:
            action = self._weighted({"accept_seat": 16, "decline_seat": 3, "block_seat": 1})
            return self._tap_newest(action, lobby.id, self.community.human(invited[0].user))
        if len(lobby.seats) < self.rng.choice([2, 3, 4, 4, 5]):
            return self._tap_newest("join", lobby.id)
        return self._tap_newest("start", lobby.id, self.community.human(lobby.maker or self._moderator().id))

    def _change_rules(self, lobby, maker):
        """Pick a house rule, or else take a step toward their page."""
        for action, value in (("lobby_rule", ""), ("lobby_page", "rules"), ("lobby_open", "more")):
            found = [
                sent
                for sent in self.messages.by_action[action]
                if (sent.control.match, sent.control.value) == (lobby.id, value)
                and self.community.can_see(maker, sent.version)
            ]
            if found:
                return self.tap(maker, self.rng.choice(found))
        return None

    # Steps from their parts.

    def tap(self, human, sent, on=None, pick=None):
        """A tap on a control. A menu's option is `pick` if it is there, and else drawn by lot."""
        on, community = on or sent.version, self.community
        if not (human and self.messages.exists(on) and community.can_see(human, on)):
            return None
        values = [option["value"] for option in sent.part.get("options", [])]
        value = pick if pick in values else self.rng.choice(values) if values else None
        if sent.part["type"] == USER_SELECT:
            value = str(self.rng.choice(community.humans).id)
        how = "foreign" if on is not sent.version else "" if self.messages.current(on) else "stale"
        return Step(
            f"tap {sent.control.action}",
            f"{sent.part['custom_id']} {value or ''} {how}".strip(),
            lambda: community.tap(human, sent.part, on, value),
            human,
            on.stored.channel_id,
            sent,
        )

    def run(self, human, channel, name, /, **options):
        """A command in that channel, or with None in the DM. Without options, they are made up."""
        community, channel = self.community, channel or human.user.dm_channel.id
        if not community.can_enter(human, channel):
            return None
        place = [community.handle(channel)] if community.guild_of(channel) else []
        if name not in community.actor(human, channel).available_commands(*place):
            return None
        options = options or options_for(self.commands()[name], self.rng, community, self.snapshot, channel)
        detail = f"in {channel} " + " ".join(
            f"{key}={getattr(v, 'id', v)!r:.40}" for key, v in options.items()
        )
        return Step(f"/{name}", detail, lambda: community.run(human, channel, name, options), human, channel)

    def commands(self):
        tree = self.community.world.bot.tree.walk_commands()
        return {
            command.qualified_name: command for command in tree if isinstance(command, app_commands.Command)
        }

    def _tap_newest(self, action, number, human=None):
        def wanted(sent):
            about = str(number) in (str(sent.control.match), sent.control.value)
            return about and (human is None or self.community.can_see(human, sent.version))

        sent = self.messages.newest(action, wanted)
        return sent and self.tap(human or self._viewer(sent), sent)

    def _any_control(self, recent=0):
        actions = sorted(action for action, sent in self.messages.by_action.items() if sent)
        action = actions and self._weighted({action: self._appeal(action) for action in actions})
        return action and self.rng.choice(self.messages.by_action[action][-recent:])

    def _viewer(self, sent):
        viewers = [human for human in self.community.humans if self.community.can_see(human, sent.version)]
        return self.rng.choice(viewers) if viewers else None

    def _moderator(self):
        return self.rng.choice([human for human in self.community.humans if human.moderator])

    def _appeal(self, action):
        return _GRAVE.get(action, 1) / (2 + self.tried[f"tap {action}"]) ** 0.7

    def _weighted(self, weights):
        return self.rng.choices(list(weights), list(weights.values()))[0]
