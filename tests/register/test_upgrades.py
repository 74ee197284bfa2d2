"""What a new release, or a new choice of guideline, does to a register."""

import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, create_engine, insert, select, text

from app.clinical.guidelines import GUIDELINES
from app.clinical.measures.dates import Schedule
from app.examples.cases import one, solid
from app.register import commands, listing, upkeep
from app.register.database import database_at
from app.register.tables import metadata
from tests.web.pages import words

RELEASED = Path(__file__).with_name("register_0.2.0.db")  # made by that release. It must never be made again
SMALL, LARGE = one(solid(30, "2026-11-02", 4)), one(solid(900, "2026-11-02"))


def restart(desk):
    commands.prepare_to_serve(desk.database, desk.site, "")


def states(desk):
    return {identifier: person["state"] for identifier, person in desk.everyone().items()}


def test_the_migrations_give_the_tables_that_the_code_expects(desk):
    with desk.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_after_a_release_that_changes_a_rule_the_people_affected_come_up_for_review(desk, monkeypatch, capsys):
    desk.accept(desk.add(SMALL, "SMALL"))
    unaffected = desk.accept(desk.add(LARGE, "LARGE"))
    restart(desk)
    assert states(desk) == {"SMALL": "waiting", "LARGE": "due_soon"}
    sooner = replace(GUIDELINES["ukls"], schedule=lambda findings: Schedule((6,), date(2026, 11, 2)))
    monkeypatch.setitem(GUIDELINES, "ukls", sooner)
    for module in (listing, upkeep):
        monkeypatch.setattr(module, "rules_in_force", lambda policy: "next release")
    restart(desk)
    assert (states(desk), desk.read(unaffected)) == ({"SMALL": "needs_review", "LARGE": "due_soon"}, unaffected)
    assert "1 plan lapsed" in capsys.readouterr().err and "A new release" in words(desk.pages().get("person-1"))


def test_any_change_to_the_clinical_code_is_a_change_of_rules(desk, tmp_path, monkeypatch):
    def rules():
        return listing.rules_in_force.__wrapped__(desk.site.profile.policy)

    before = rules()
    monkeypatch.setattr(listing, "SOURCE", shutil.copytree(listing.SOURCE, tmp_path / "app"))
    assert rules() == before
    (tmp_path / "app/clinical/guidelines/ukls/category.py").write_text("LIMIT = 1")
    assert rules() != before


def test_a_new_choice_of_guideline_lapses_plans_but_a_command_without_the_profile_does_not(desk):
    desk.accept(desk.add(SMALL, "UKLS"))
    desk.with_profile(guideline={"screening": "bts"})
    restart(desk)
    desk.accept(desk.add(SMALL, "BTS"))
    desk.with_profile()
    assert desk.import_text("participant_id,age,fev1_l\nBTS,66,2\n") == 0
    assert states(desk) == {"UKLS": "needs_review", "BTS": "waiting"}


def as_released(location):
    """For PostgreSQL, the file's rows go into that release's tables."""
    database = database_at(location)
    if database.path:
        return shutil.copy(RELEASED, location)
    upkeep.migrate(database, to="0001")
    with create_engine(f"sqlite:///{RELEASED}").connect() as source, database.writing() as target:
        (released := MetaData()).reflect(source)
        for table in released.sorted_tables:
            if table.name != "alembic_version" and (rows := source.execute(select(table)).mappings().all()):
                target.execute(insert(table).values(list(map(dict, rows))))
            if "id" in table.c:
                target.execute(text(f"SELECT setval('{table.name}_id_seq', (SELECT max(id) FROM {table.name}))"))
    return location


def test_the_released_register_opens_whole(open_desk, location):
    desk = open_desk(as_released(location))
    desk.on(date(2027, 1, 4))
    restart(desk)
    everyone = desk.everyone()
    assert states(desk) == {
        "EXAMPLE-A": "due_soon",
        "EXAMPLE-B": "overdue",
        "EXAMPLE-C": "needs_review",
        "EXAMPLE-D": "closed",
        "EXAMPLE-E": "waiting",
        "EXAMPLE-F": "needs_review",
    }
    assert [entry["kind"] for entry in everyone["EXAMPLE-A"]["history"]] == [
        *("created", "plan", "appointment", "appointment", "case", "question", "plan", "letter", "letter"),
    ]
    assert [scan["volume_mm3"] for scan in everyone["EXAMPLE-A"]["case"]["nodules"][0]["scans"]] == [148, 260]
    pages = " ".join(words(desk.pages().get(f"person-{person['id']}")) for person in everyone.values())
    for kept in (
        "1 Example Road",
        "called a PET-CT",
        "Also found by EXAMPLE-OLD",
        "Consultant: Example Consultant",
        "Biopsy. Fit",
    ):
        assert kept in pages
    assert "Lung function too" in words(desk.pages().get("meeting-1"))
    assert (everyone["EXAMPLE-D"]["outcomes"], desk.api.get("people/8").status_code) == ({"1": True}, 404)
    assert desk.import_text("participant_id,nodule_id,date,type,volume_mm3\nEXAMPLE-F,1,2026-12-01,solid,90\n") == 1
    assert desk.everyone() == everyone
    assert desk.add(identifier="NEW")["id"] == 9
