import random

import numpy as np
import pytest

from bot.ai.learned import views
from tests.engine.mirror import mirrored
from tests.engine.skies import CREWS, crowded, position, ship


def test_a_duel_and_its_mirror_image_look_the_same():
    rng, compared = random.Random(1), 0
    for _ in range(100):
        sky = crowded(rng, odd=True)
        twin = mirrored(sky)
        ours, twins = sky.aloft()[:2], twin.aloft()[:2]
        # Dead ahead or astern, there is no side to tell the images apart by.
        if all(views.flip_of(*ours[::way]) != views.flip_of(*twins[::way]) for way in (1, -1)):
            np.testing.assert_allclose(
                views.before_orders(sky, *ours), views.before_orders(twin, *twins), atol=1e-9
            )
            compared += 1
    assert compared > 40


def test_a_view_is_what_the_weights_were_trained_on():
    hurt = {"damage": {"bow": 4, "port_aft": 3}, "fire": {"bow": 2}, "cards": {"helm": -1, "sails": 1}}
    sky = position(
        ship("A", (4, 6), "NE", crew=CREWS["port"], **hurt),
        ship("B", (2, 1), "S", crew=CREWS["balanced"]),
        rocks=[(7, 3), (3, 3)],
        die=2,
        round=24,
    )
    view = views.before_orders(sky, *sky.ships)
    assert len(view) == views.VIEW
    # Each number is weighted by its place, so that a change of order shows too. The sum is the trainer's.
    assert view @ np.arange(1, views.VIEW + 1) == pytest.approx(4494.0397)
