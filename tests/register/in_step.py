"""Ways to act on a register and on the model of it together."""

import contextlib
from datetime import date, timedelta

from hypothesis import note
from hypothesis.stateful import RuleBasedStateMachine

from app.examples.cases import FEATURES, PERSON, TODAY, solid
from tests.register import model
from tests.register.desk import answer, refusal
from tests.worklist.sheets import dicts_as_csv

SMOKER = {name: value for name, value in PERSON.items() if name != "age"}
SMOKER |= {"haemoptysis": False, "symptoms": [], "exclusions": [], "years_quit": 0, "cigarettes_per_day": 20}
SMOKER |= {"height_cm": 165, "weight_kg": 70}
TINY, SMALL, LARGE, MASS, NO_AXIS = (10, 3), (120, 6.5), (900, 13), (16000, 33), (400, None)
SIZES = (TINY, (30, 4), SMALL, SMALL, (125, 6.5), (320, 9), NO_AXIS, LARGE, MASS)
BIRTHS = (None, None, date(1960, 6, 15), date(1960, 6, 15), date(1959, 11, 20))
DAYS_AGO, DAYS_ON = (0, 1, 29, 30, 92, 200, 400, 800), (-200, -1, 0, 1, 28, 29, 63, 90, 400)
OPEN_STEPS = [step for step in model.ACTION_OF if step not in model.CLOSING]
STEPS = [*OPEN_STEPS, "ct", "ct", "mdt", *model.CLOSING[:-1]]
START = TODAY - timedelta(1100)  # the model assesses on TODAY, and no scan may come after that


class InStep(RuleBasedStateMachine):
    def __init__(self, desk, reached):
        super().__init__()
        self.desk, self.reached, self.today, self.made = desk, reached, START, 0
        desk.on(START)
        self.people, self.bodies, self.histories, self.files = {}, {}, {}, []
        self.merged_into, self.moved = {}, {}
        self.clients = contextlib.ExitStack()
        for client in (desk.api, desk.pages(), desk.pages("admin")):
            self.clients.enter_context(client)

    def teardown(self):
        self.clients.close()
        self.desk.database.engine.dispose()

    def pick(self, fits=lambda person: True):
        found = [own for own, person in self.people.items() if fits(person)]
        return self.rng.choice(found) if found else None

    def about_to_change(self, fits=lambda person: True):
        """Someone's id and a copy to change. Most are first given a plan, which the change may make lapse."""
        if (own := self.pick(fits)) is None:
            return None, None
        if not self.people[own].stands and not self.people[own].died and self.rng.random() < 0.8:
            self.agree(own, self.rng.choice(STEPS), "Example reason")
        return own, self.people[own].copy()

    def became(self, own, after):
        if after.stands and not after.died:
            causes = model.causes_of_lapsing(self.people[own], after)
            after.plan.lapsed = bool(causes)
            self.reached.update(causes or ["a change that left the plan standing"])
        self.people[own] = after
        note(f"{own} is now {after}")

    def scan(self, size=None):
        volume, mm = size or self.rng.choice(SIZES)
        return solid(volume, str(self.today - timedelta(self.rng.choice(DAYS_AGO))), mm)

    def somebody(self, size):
        self.made += 1
        person = model.Person([f"EXAMPLE-{self.made:03}"], dict(SMOKER), self.rng.choice(BIRTHS))
        if size:
            scan = self.scan(size)
            person.nodules["1"] = model.Nodule(dict(FEATURES), {scan["date"]: scan})
        return person

    def enrol(self, person, body):
        self.people[body["id"]], self.bodies[body["id"]], self.histories[body["id"]] = person, body, []
        note(f"{body['id']} is {person}")
        return body["id"]

    def add(self, size):
        person = self.somebody(size)
        born = person.born and str(person.born)
        return self.enrol(person, self.desk.add(person.case(), person.identifiers[0], date_of_birth=born))

    def save(self, own, after):
        case = after.case()
        if after.born:  # as a client does that sends back what it read
            case["participant"] |= {"age": self.bodies[own]["case"]["participant"]["age"]}
        response = self.desk.api.put(f"people/{own}/case", json={"version": self.bodies[own]["version"], "case": case})
        if after.has_ct_after(after.died):
            assert refusal(response)[::2] == (422, "after_death")
        else:
            answer(response)
            self.became(own, after)

    def agree(self, own, step, reason):
        person, due = (
            self.people[own],
            None if step in model.CLOSING else self.today + timedelta(self.rng.choice(DAYS_ON)),
        )
        if step == "ct" and person.recommended()[0] == "ct" and self.rng.random() < 0.6:
            due = person.recommended()[1]
        reason = reason if person.cts else "Example reason"
        note(f"{own} is offered {step} on {due}, with the reason {reason}")
        response = self.desk.try_plan(self.bodies[own], step, due, reason)
        if not reason and person.needs_reason(step, due):
            assert refusal(response)[:2] == (422, "reason")
        else:
            self.bodies[own] = answer(response)
            person.agree(step, due)

    def import_scan(self, identifier, nodule_id, scan, columns):
        """Gives the exit status, and what it must be if the scan alone decides that."""
        row = {"participant_id": identifier, "nodule_id": nodule_id} | scan | columns
        note(f"Importing {row}")
        status = self.desk.import_text(dicts_as_csv([row]))
        own = next(own for own, person in self.people.items() if identifier in person.identifiers)
        after = self.people[own].copy()
        nodule, day = after.nodules[self.moved.get((identifier, nodule_id), nodule_id)], scan["date"]
        if day in nodule.scans:
            contradicts = any(nodule.scans[day].get(name, value) != value for name, value in scan.items())
            assert status == 1 if contradicts else status in (0, 1)
            self.reached["an old file after a correction" if contradicts else "the same file again"] += 1
        elif day in nodule.removed or (after.died and day > str(after.died)):
            assert status == 1
        else:
            assert status == 0
            nodule.scans[day] = scan
            self.became(own, after)
