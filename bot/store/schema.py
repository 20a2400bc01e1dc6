"""Numbered migrations. A released one never changes: add the next.

A stored document that gains a field needs a new number too, even if no table changes: an older release then
refuses the file, instead of taking its matches for corrupt.
"""

APPLICATION_ID = 0x41495253  # It spells "AIRS", and keeps another program's database from being migrated.

MIGRATIONS = (
    """
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        guild INTEGER,
        channel INTEGER,
        maker INTEGER,
        language TEXT NOT NULL,
        status TEXT NOT NULL,
        pause TEXT,
        round INTEGER NOT NULL,
        due_at REAL,
        saved_at REAL NOT NULL,
        owed REAL NOT NULL DEFAULT 0,
        state TEXT NOT NULL
    );
    CREATE UNIQUE INDEX one_match_a_channel ON matches (channel)
        WHERE status IN ('lobby', 'running', 'paused');
    CREATE INDEX matches_by_channel ON matches (channel);
    CREATE INDEX matches_by_guild ON matches (guild, status);
    CREATE INDEX matches_by_maker ON matches (maker);
    CREATE INDEX matches_by_status ON matches (status);
    CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL;

    CREATE TABLE captains (
        match INTEGER NOT NULL REFERENCES matches,
        user INTEGER NOT NULL,
        PRIMARY KEY (match, user)
    ) WITHOUT ROWID;
    CREATE INDEX captains_by_user ON captains (user);

    CREATE TABLE battles (
        match INTEGER PRIMARY KEY REFERENCES matches,
        seed BLOB NOT NULL,
        ai_seed BLOB NOT NULL,
        setup TEXT NOT NULL
    );

    CREATE TABLE drafts (
        match INTEGER NOT NULL REFERENCES matches,
        ship TEXT NOT NULL,
        draft TEXT NOT NULL,
        PRIMARY KEY (match, ship)
    ) WITHOUT ROWID;

    CREATE TABLE rounds (
        match INTEGER NOT NULL REFERENCES matches,
        round INTEGER NOT NULL,
        played TEXT NOT NULL,
        absences TEXT NOT NULL,
        PRIMARY KEY (match, round)
    );

    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        match INTEGER NOT NULL REFERENCES matches,
        round INTEGER NOT NULL,
        place TEXT NOT NULL,
        address INTEGER NOT NULL,
        actor INTEGER,
        notice TEXT,
        written_at REAL NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0,
        not_before REAL
    );
    CREATE INDEX outbox_by_address ON outbox (place, address, id) WHERE not_before IS NOT NULL;
    CREATE INDEX outbox_by_match ON outbox (match);

    CREATE TABLE posts (
        match INTEGER NOT NULL REFERENCES matches,
        round INTEGER NOT NULL,
        post TEXT NOT NULL,
        PRIMARY KEY (match, round)
    );

    CREATE TABLE people (
        user INTEGER PRIMARY KEY,
        person TEXT NOT NULL
    );

    CREATE TABLE results (
        match INTEGER NOT NULL REFERENCES matches,
        user INTEGER NOT NULL,
        guild INTEGER,
        result TEXT NOT NULL,
        shots INTEGER NOT NULL,
        hits INTEGER NOT NULL,
        expected_hits REAL NOT NULL,
        rounds INTEGER NOT NULL,
        rounds_taken_part INTEGER NOT NULL,
        PRIMARY KEY (user, match)
    ) WITHOUT ROWID;

    CREATE TABLE ratings (
        guild INTEGER NOT NULL,
        user INTEGER NOT NULL,
        name TEXT NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        matches INTEGER NOT NULL,
        PRIMARY KEY (guild, user)
    ) WITHOUT ROWID;

    CREATE TABLE facts (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE entrants (
        user INTEGER NOT NULL,
        match INTEGER NOT NULL REFERENCES matches,
        PRIMARY KEY (user, match)
    ) WITHOUT ROWID;

    CREATE TABLE members (
        user INTEGER NOT NULL,
        guild INTEGER NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (user, guild)
    ) WITHOUT ROWID;
    INSERT INTO members SELECT user, guild, name FROM ratings;
    INSERT OR IGNORE INTO members
        SELECT json_extract(seat.value, '$.user'), guild, json_extract(seat.value, '$.captain')
        FROM matches, json_each(CASE WHEN json_valid(state) THEN state ELSE '{}' END, '$.seats') AS seat
        WHERE seat.type = 'object' ORDER BY matches.id DESC;

    CREATE TABLE seasons (
        guild INTEGER NOT NULL,
        season INTEGER NOT NULL,
        closed_at REAL NOT NULL,
        PRIMARY KEY (guild, season)
    ) WITHOUT ROWID;

    CREATE TABLE season_places (
        guild INTEGER NOT NULL,
        season INTEGER NOT NULL,
        user INTEGER NOT NULL,
        place INTEGER NOT NULL,
        points INTEGER NOT NULL,
        matches INTEGER NOT NULL,
        PRIMARY KEY (guild, season, user)
    ) WITHOUT ROWID;

    ALTER TABLE results ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE results ADD COLUMN finished_at REAL NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN team TEXT;
    ALTER TABLE results ADD COLUMN place INTEGER;
    ALTER TABLE results ADD COLUMN points INTEGER;
    ALTER TABLE results ADD COLUMN change INTEGER;
    UPDATE results SET finished_at = coalesce((SELECT saved_at FROM matches WHERE id = results.match), 0);
    CREATE INDEX results_by_match ON results (match);
    CREATE INDEX results_by_guild ON results (guild);

    ALTER TABLE matches ADD COLUMN home INTEGER;
    ALTER TABLE matches ADD COLUMN lesson INTEGER;
    DROP INDEX one_match_a_channel;
    CREATE UNIQUE INDEX one_match_a_channel ON matches (channel)
        WHERE status IN ('lobby', 'running', 'paused') AND home IS NOT channel;

    CREATE TABLE servers (
        guild INTEGER PRIMARY KEY,
        server TEXT NOT NULL
    );

    CREATE TABLE placements (
        match INTEGER NOT NULL REFERENCES matches,
        user INTEGER NOT NULL,
        crew TEXT NOT NULL,
        PRIMARY KEY (match, user)
    ) WITHOUT ROWID;

    CREATE TABLE bystanders (
        match INTEGER NOT NULL REFERENCES matches,
        role TEXT NOT NULL,
        user INTEGER NOT NULL,
        PRIMARY KEY (match, role, user)
    ) WITHOUT ROWID;

    CREATE TABLE questions (
        match INTEGER NOT NULL REFERENCES matches,
        topic TEXT NOT NULL,
        channel INTEGER NOT NULL,
        message INTEGER NOT NULL,
        user INTEGER,
        PRIMARY KEY (match, message)
    ) WITHOUT ROWID;

    CREATE TABLE tournaments (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        guild INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        maker INTEGER,
        status TEXT NOT NULL,
        post INTEGER,
        due_at REAL,
        saved_at REAL NOT NULL,
        state TEXT NOT NULL
    );
    CREATE UNIQUE INDEX one_tournament_a_channel ON tournaments (channel)
        WHERE status IN ('sign_up', 'running');

    CREATE TABLE contestants (
        tournament INTEGER NOT NULL REFERENCES tournaments,
        seed INTEGER NOT NULL,
        user INTEGER,
        withdrawn INTEGER NOT NULL,
        PRIMARY KEY (tournament, seed)
    ) WITHOUT ROWID;
    CREATE INDEX contestants_by_user ON contestants (user);

    CREATE TABLE open_duels (
        match INTEGER PRIMARY KEY REFERENCES matches,
        tournament INTEGER NOT NULL REFERENCES tournaments,
        seen TEXT NOT NULL
    );

    -- A tournament's letter is about no match. SQLite drops NOT NULL only by making the table anew.
    CREATE TABLE letters (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        match INTEGER REFERENCES matches,
        round INTEGER NOT NULL,
        place TEXT NOT NULL,
        address INTEGER NOT NULL,
        actor INTEGER,
        notice TEXT,
        written_at REAL NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0,
        not_before REAL
    );
    UPDATE sqlite_sequence SET name = 'letters' WHERE name = 'outbox';
    INSERT INTO letters SELECT * FROM outbox;
    DROP TABLE outbox;
    ALTER TABLE letters RENAME TO outbox;
    CREATE INDEX outbox_by_address ON outbox (place, address, id) WHERE not_before IS NOT NULL;
    CREATE INDEX outbox_by_match ON outbox (match);

    CREATE TABLE later_seeds (
        match INTEGER NOT NULL REFERENCES matches,
        from_round INTEGER NOT NULL,
        seed BLOB NOT NULL
    );
    CREATE INDEX later_seeds_by_match ON later_seeds (match);
    """,
    # The functions that end in _in_format_3 are those of migrations/format_3.py.
    """
    ALTER TABLE matches RENAME COLUMN lesson TO solo_number;
    ALTER TABLE matches ADD COLUMN solo TEXT;
    UPDATE matches SET solo = iif(solo_number, 'lesson', 'practice'), solo_number = coalesce(solo_number, 0)
        WHERE guild IS NULL;
    CREATE INDEX live_matches_by_home ON matches (home) WHERE status IN ('lobby', 'running', 'paused');
    UPDATE matches SET state = coalesce(
        match_in_format_3(
            CAST(state AS BLOB), status, round, solo,
            (SELECT CAST(absences AS BLOB) FROM rounds
                WHERE match = id AND round = 0 AND json_valid(absences))
        ),
        state
    );
    INSERT OR IGNORE INTO entrants
        SELECT user, match FROM captains JOIN matches ON id = match WHERE status IN ('running', 'paused');
    UPDATE tournaments SET state = coalesce(options_in_format_3(CAST(state AS BLOB)), state);
    UPDATE servers SET server = coalesce(options_in_format_3(CAST(server AS BLOB)), server);

    -- An item keeps its id, its address and its time, since a message that was sent is recognised by them.
    CREATE TABLE items (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        match INTEGER REFERENCES matches,
        kind TEXT NOT NULL,
        content TEXT NOT NULL,
        place TEXT NOT NULL,
        address INTEGER NOT NULL,
        actor INTEGER,
        reader INTEGER,
        fallback INTEGER,
        written_at REAL NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0,
        not_before REAL
    );
    UPDATE sqlite_sequence SET name = 'items' WHERE name = 'outbox';
    WITH letters AS (
        SELECT *, iif(json_valid(notice), notice, '{}') AS said, kind IN ('personal', 'reminder') AS personal
        FROM outbox
    ), addressed AS (
        -- A mention in a channel kept its reader as its actor, or for a tournament as a seed.
        SELECT *, json_extract(said, '$.what') AS what, json_extract(said, '$.tournament') AS cup, CASE
            WHEN place = 'user' THEN iif(personal OR kind = 'tournament', address, NULL)
            WHEN personal THEN actor
            ELSE (
                SELECT user FROM contestants
                WHERE tournament = json_extract(said, '$.tournament')
                    AND seed = json_extract(said, '$.reader')
            )
        END AS reader FROM letters
    ), rewritten AS (
        SELECT *, item_in_format_3(CAST(notice AS BLOB), kind, round, reader) AS item FROM addressed
        WHERE reader OR NOT personal AND json_extract(said, '$.reader') IS NULL
    )
    INSERT INTO items SELECT
        id, match, coalesce(json_extract(item, '$[0]'), kind), coalesce(json_extract(item, '$[1]'), ''),
        place, address, iif(personal AND place = 'channel' AND what IS NOT 'ship_for_you', NULL, actor),
        reader,
        CASE WHEN place = 'channel' THEN NULL
            WHEN personal THEN (SELECT channel FROM matches WHERE matches.id = match)
            WHEN what IN ('bye', 'paired', 'decided') THEN (SELECT channel FROM tournaments WHERE id = cup)
        END,
        written_at, attempts, not_before
    FROM rewritten;
    DROP TABLE outbox;
    ALTER TABLE items RENAME TO outbox;
    CREATE INDEX outbox_by_address ON outbox (place, address, id) WHERE not_before IS NOT NULL;
    CREATE INDEX outbox_by_match ON outbox (match);
    """,
    """
    CREATE TABLE refusals (
        user INTEGER NOT NULL,
        asker INTEGER NOT NULL,
        topic TEXT NOT NULL,
        until REAL,
        PRIMARY KEY (user, asker, topic)
    ) WITHOUT ROWID;

    UPDATE rounds SET played = json_remove(played, '$.position.board', '$.position.ruleset')
    WHERE json_valid(played);

    ALTER TABLE results ADD COLUMN sequence INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN ruled INTEGER NOT NULL DEFAULT 0;
    DROP INDEX results_by_guild;
    CREATE INDEX results_by_guild ON results (guild, sequence);
    -- Results of format 1 have no team and no change, so their match says whether it was rated.
    UPDATE results SET rated = change IS NOT NULL OR team IS NULL AND EXISTS (
        SELECT 1 FROM matches WHERE id = match
            AND iif(json_valid(state), json_extract(state, '$.scoring.unrated') IS NULL, 0)
    );
    -- A duel that a ruling stopped had no results.
    INSERT OR IGNORE INTO results SELECT
        duel.id, user, cup.guild, iif(winner IS NULL, 'drawn', iif(winner = seed, 'won', 'lost')),
        0, 0, 0, 0, 0,
        (SELECT count(*) + 1 FROM seasons WHERE guild = cup.guild AND closed_at < duel.saved_at),
        duel.saved_at, ship.key, iif(winner != seed, 2, 1), NULL, NULL, 0, 0, 1
    FROM (
        SELECT tournaments.id, guild, json_extract(value, '$.result.winner') AS winner,
            json_extract(value, '$.duels[#-1]') AS last
        FROM tournaments, json_each(iif(json_valid(state), state, '{}'), '$.pairings')
        WHERE json_extract(value, '$.result.how') = 'ruling'
    ) AS cup
        JOIN matches AS duel ON duel.id = json_extract(last, '$.match') AND duel.status = 'cancelled'
        JOIN json_each(last, '$.ships') AS ship
        JOIN contestants ON tournament = cup.id AND seed = ship.value AND user IS NOT NULL;
    ALTER TABLE tournaments ADD COLUMN last_post INTEGER;
    UPDATE tournaments SET state = json_set(state, '$.finished_at', saved_at)
        WHERE status = 'finished' AND json_valid(state);

    ALTER TABLE outbox ADD COLUMN clock_error REAL;
    ALTER TABLE outbox ADD COLUMN failing_since REAL;
    CREATE INDEX probes ON outbox (address) WHERE kind = 'Probe';
    INSERT INTO facts SELECT 'newest_message', json_extract(post, '$.message') AS message FROM posts
        WHERE CASE WHEN json_valid(post) THEN json_type(post, '$.message') = 'integer' END
        ORDER BY message DESC LIMIT 1;
    CREATE TABLE numbering (
        name TEXT NOT NULL,
        last INTEGER NOT NULL,
        since INTEGER NOT NULL,
        PRIMARY KEY (name, last)
    ) WITHOUT ROWID;

    CREATE TABLE erasures (
        fingerprint TEXT PRIMARY KEY,
        times INTEGER NOT NULL,
        overwritten INTEGER NOT NULL
    ) WITHOUT ROWID;

    CREATE TABLE departures (
        guild INTEGER PRIMARY KEY,
        left_at REAL NOT NULL,
        nearly_due_at REAL
    );

    -- A scenario was attached by the maker of the lobby, or for a rematch by that of the first match with it.
    CREATE TEMP TABLE attached AS SELECT id, guild, maker,
        json_extract(state, '$.lobby.origin') = 'moderator' AS first,
        json_extract(state, '$.options.other_scenario.source') AS source
        FROM matches
        WHERE CASE WHEN json_valid(state) THEN json_extract(state, '$.options.scenario_attached') END;
    UPDATE matches SET state = json_set(state, '$.options.attached_by', (
        SELECT earlier.maker FROM attached AS own JOIN attached AS earlier USING (guild, source)
        WHERE own.id = matches.id AND earlier.id <= own.id AND earlier.first ORDER BY earlier.id DESC LIMIT 1
    )) WHERE id IN (SELECT id FROM attached);
    DROP TABLE attached;
    -- Who attached a match's scenario is found in a document that is cut off too.
    ALTER TABLE matches ADD COLUMN attached_by INTEGER AS (CASE
        WHEN NOT instr(state, '"scenario_attached":true') THEN NULL
        WHEN json_valid(state) THEN json_extract(state, '$.options.attached_by')
        ELSE CAST(substr(state, instr(state, '"attached_by":') + length('"attached_by":')) AS INTEGER)
    END);
    CREATE INDEX matches_by_attacher ON matches (attached_by) WHERE attached_by IS NOT NULL;

    CREATE TABLE reviews (
        match INTEGER PRIMARY KEY REFERENCES matches,
        review TEXT NOT NULL
    );

    -- A day is a date's ordinal.
    CREATE TABLE daily_duels (
        day INTEGER PRIMARY KEY,
        duel TEXT NOT NULL
    );

    -- A try is not part of its match, so its column has another name than those that are deleted with one.
    CREATE TABLE daily_tries (
        user INTEGER NOT NULL,
        day INTEGER NOT NULL,
        counted_match INTEGER NOT NULL,
        score INTEGER,
        rounds TEXT NOT NULL DEFAULT '[]',
        streak INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (user, day)
    ) WITHOUT ROWID;
    CREATE INDEX daily_tries_by_day ON daily_tries (day);
    CREATE INDEX daily_tries_unscored ON daily_tries (counted_match) WHERE score IS NULL;

    CREATE TABLE daily_entries (
        guild INTEGER NOT NULL,
        day INTEGER NOT NULL,
        user INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        entered_at REAL NOT NULL,
        shared INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (guild, day, user)
    ) WITHOUT ROWID;
    CREATE INDEX daily_entries_by_user ON daily_entries (user, day, entered_at);

    CREATE TABLE daily_posts (
        guild INTEGER PRIMARY KEY,
        channel INTEGER NOT NULL,
        language TEXT NOT NULL,
        day INTEGER NOT NULL,
        due_at REAL NOT NULL
    );
    CREATE INDEX daily_posts_due ON daily_posts (due_at);

    -- The user saved the scenario, and it goes when they are forgotten.
    CREATE TABLE shelf (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        guild INTEGER NOT NULL,
        user INTEGER NOT NULL,
        label TEXT NOT NULL,
        scenario TEXT NOT NULL
    );
    CREATE INDEX shelf_by_guild ON shelf (guild);

    -- A seat is open while its match is live or due. The rest are history, which most queries can skip.
    ALTER TABLE captains ADD COLUMN open INTEGER NOT NULL DEFAULT 1;
    UPDATE captains SET open = 0
        WHERE match IN (SELECT id FROM matches WHERE status IN ('finished', 'cancelled') AND due_at IS NULL);
    CREATE INDEX open_seats ON captains (user, open);
    DROP INDEX matches_by_maker;
    CREATE INDEX matches_by_maker ON matches (maker, status);
    CREATE INDEX solo_matches ON matches (solo) WHERE solo IS NOT NULL;
    CREATE INDEX entrants_by_match ON entrants (match);
    CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
    CREATE INDEX tournaments_by_guild ON tournaments (guild);
    CREATE INDEX tournaments_by_channel ON tournaments (channel);
    CREATE INDEX tournaments_by_maker ON tournaments (maker);
    CREATE INDEX questions_by_user ON questions (user);
    CREATE INDEX results_by_user ON results (user, finished_at, sequence);

    -- These are the points of standings/points.py, which a test holds them to.
    ALTER TABLE ratings ADD COLUMN points INTEGER AS (round(1000 + 40 * (mu - 3 * sigma)));
    CREATE INDEX ladder ON ratings (guild, points DESC, name COLLATE NOCASE, user);
    CREATE INDEX closed_ladder ON season_places (guild, season, points DESC);
    CREATE TABLE ladder_counts (
        guild INTEGER NOT NULL,
        points INTEGER NOT NULL,
        people INTEGER NOT NULL,
        PRIMARY KEY (guild, points)
    ) WITHOUT ROWID;
    INSERT INTO ladder_counts SELECT guild, points, count(*) FROM ratings GROUP BY guild, points;
    CREATE TRIGGER rated AFTER INSERT ON ratings BEGIN
        INSERT INTO ladder_counts VALUES (new.guild, new.points, 1)
            ON CONFLICT (guild, points) DO UPDATE SET people = people + 1;
    END;
    CREATE TRIGGER unrated AFTER DELETE ON ratings BEGIN
        UPDATE ladder_counts SET people = people - 1 WHERE guild = old.guild AND points = old.points;
        DELETE FROM ladder_counts WHERE guild = old.guild AND points = old.points AND people = 0;
    END;

    -- A duel counts if the AI had its seat from the start, and the person still had theirs at the end.
    ALTER TABLE results ADD COLUMN ai_level TEXT;
    UPDATE results SET ai_level = (
        SELECT coalesce(json_extract(state, '$.seats[0].ai'), json_extract(state, '$.seats[1].ai'))
        FROM matches WHERE id = match AND solo IS NOT 'lesson' AND CASE WHEN json_valid(state)
            THEN json_extract(state, '$.battle.had_ai') AND json_array_length(state, '$.seats') = 2
                AND user IN (json_extract(state, '$.seats[0].user'), json_extract(state, '$.seats[1].user'))
        END
    );
    CREATE VIEW career_steps AS SELECT match, user, coalesce(guild, 0) AS guild,
        coalesce(ai_level, '') AS ai_level, result = 'won' AS won, result = 'lost' AS lost,
        result = 'drawn' AS drawn, shots, hits, expected_hits, rounds, rounds_taken_part
    FROM results;
    CREATE TABLE careers (
        user INTEGER NOT NULL,
        guild INTEGER NOT NULL,
        ai_level TEXT NOT NULL,
        won INTEGER NOT NULL,
        lost INTEGER NOT NULL,
        drawn INTEGER NOT NULL,
        shots INTEGER NOT NULL,
        hits INTEGER NOT NULL,
        expected_hits REAL NOT NULL,
        rounds INTEGER NOT NULL,
        rounds_taken_part INTEGER NOT NULL,
        PRIMARY KEY (user, guild, ai_level)
    ) WITHOUT ROWID;
    INSERT INTO careers SELECT user, guild, ai_level, sum(won), sum(lost), sum(drawn), sum(shots), sum(hits),
        sum(expected_hits), sum(rounds), sum(rounds_taken_part)
    FROM career_steps GROUP BY user, guild, ai_level;

    -- Results of format 1 name no team. Two are surely opponents if their results differ, or drew a duel.
    CREATE VIEW meetings AS
    SELECT match, user, guild, rival, lead > 0 AS won, lead < 0 AS lost, lead = 0 AS drawn FROM (
        SELECT ours.match, ours.user, ours.guild, theirs.user AS rival,
            coalesce(theirs.place - ours.place, (theirs.result = 'lost') - (ours.result = 'lost')) AS lead
        FROM results AS ours JOIN results AS theirs ON theirs.match = ours.match AND theirs.user != ours.user
        WHERE ours.guild IS NOT NULL AND coalesce(
            ours.team != theirs.team,
            ours.result != theirs.result
                OR ours.result = 'drawn' AND (SELECT count(*) FROM results WHERE match = ours.match) = 2
        )
    );
    CREATE TABLE rivalries (
        user INTEGER NOT NULL,
        guild INTEGER NOT NULL,
        rival INTEGER NOT NULL,
        won INTEGER NOT NULL,
        lost INTEGER NOT NULL,
        drawn INTEGER NOT NULL,
        PRIMARY KEY (user, guild, rival)
    ) WITHOUT ROWID;
    CREATE INDEX most_met ON rivalries (user, guild, won + lost + drawn DESC, rival);
    INSERT INTO rivalries SELECT user, guild, rival, sum(won), sum(lost), sum(drawn)
    FROM meetings GROUP BY user, guild, rival;
    """,
)
