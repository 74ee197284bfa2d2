"""Whatever is done to the register, in whatever order, everyone is where the model says and no history is lost."""

import re
from collections import Counter
from datetime import timedelta

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

from app.examples.cases import FEATURES, hers, smooth, solid
from tests.register import model
from tests.register.desk import answer
from tests.register.in_step import LARGE, MASS, SIZES, SMALL, STEPS, InStep
from tests.worklist.sheets import dicts_as_csv

# Every try makes a database, so shrinking would take many minutes.
RUNS = settings(
    max_examples=3, stateful_step_count=57, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
MOST_PEOPLE = 4
EVENTS = []


def event(method):
    EVENTS.append(method)
    return method


class Register(InStep):
    @initialize(rng=st.randoms(use_true_random=True))
    def a_service_with_three_people(self, rng):
        self.rng, self.to_come = rng, []
        for size in (None, SMALL, LARGE):
            self.add(size)

    @rule()
    def something_happens(self):
        """Dealt from a shuffled pack: with a rule for each, the few runs that there is time for repeat one or two."""
        self.to_come = self.to_come or self.rng.sample(EVENTS * 2, len(EVENTS) * 2)
        happening = self.to_come.pop()
        note(happening.__name__)
        happening(self)

    @event
    def a_new_person(self):
        if len(self.people) >= MOST_PEOPLE:
            return
        if self.rng.random() < 0.5:
            self.add(self.rng.choice((None, None, None, *SIZES)))
            return
        person = self.somebody(self.rng.choice(SIZES))
        [scan], [identifier] = person.nodules["1"].scans.values(), person.identifiers
        columns = person.case()["participant"] | FEATURES | {"symptoms": "none", "exclusions": "none"}
        columns |= {"date_of_birth": person.born} if person.born else {}
        assert (
            self.desk.import_text(dicts_as_csv([{"participant_id": identifier, "nodule_id": 1} | scan | columns])) == 0
        )
        self.enrol(person, self.desk.everyone()[identifier])
        self.files.append((identifier, "1", scan, columns))

    @event
    def a_scan_is_corrected(self):
        own, after = self.about_to_change(lambda person: person.nodules)
        if own:
            nodule = self.rng.choice(list(after.nodules.values()))
            day, (volume, mm), kind = self.rng.choice(sorted(nodule.scans)), self.rng.choice(SIZES), self.rng.random()
            if kind < 0.3 and len(nodule.scans) > 1:
                del nodule.scans[day]
                nodule.removed.add(day)
            elif kind < 0.6:
                nodule.scans[day]["volume_mm3"] += 1
            else:
                nodule.scans[day] = solid(volume, day, mm)
            self.save(own, after)

    @event
    def a_ct_is_added(self):
        own, after = self.about_to_change()
        scan = self.scan()
        if after.nodules and self.rng.random() < 0.2:
            after.clear_cts |= {scan["date"]} - after.cts
        elif after.nodules and self.rng.random() < 0.75:
            self.rng.choice(list(after.nodules.values())).scans.setdefault(scan["date"], scan)
        else:
            after.nodules[str(len(after.nodules) + 1)] = model.Nodule(dict(FEATURES), {scan["date"]: scan})
        after.clear_cts -= {day for nodule in after.nodules.values() for day in nodule.scans}
        self.save(own, after)

    @event
    def a_pet_result_comes(self):
        own, after = self.about_to_change(lambda person: person.nodules)
        if own:
            self.rng.choice(list(after.nodules.values())).features["pet_uptake"] = self.rng.choice(
                ("absent", "faint", "intense")
            )
            self.save(own, after)

    @event
    def a_referred_nodule_is_looked_at_again(self):
        own, after = self.about_to_change(lambda person: person.recommended()[0] == "refer")
        if own:
            nodule = after.nodules[
                self.rng.choice([one for one, advice in after.advice().items() if advice[0] == "refer"])
            ]
            if (sign := self.rng.choice(("spiculated", "suspicious", "mass"))) == "mass":
                nodule.scans[max(nodule.scans)] = solid(MASS[0], max(nodule.scans), MASS[1])
            else:
                nodule.features[sign] = not nodule.features.get(sign)
            self.save(own, after)

    @event
    def a_symptom_comes_or_goes(self):
        own, after = self.about_to_change()
        if self.rng.random() < 0.4:
            after.participant["haemoptysis"] = not after.participant["haemoptysis"]
        else:
            after.participant["symptoms"] = self.rng.choice([[], ["cough"], ["fatigue"], ["cough", "fatigue"]])
        self.save(own, after)

    @event
    def the_check_of_someone_with_no_ct_is_corrected(self):
        if all(person.cts for person in self.people.values()):
            self.add(None)
        own, after = self.about_to_change(lambda person: not person.cts)
        if self.rng.random() < 0.8:
            after.participant["exclusions"] = [] if after.participant["exclusions"] else ["palliative_care"]
        else:
            after.participant["fvc_l"] = self.rng.choice((2.9, 3.1))
        self.save(own, after)

    @event
    def a_weekly_file_has_a_scan(self):
        own, after = self.about_to_change(lambda person: person.nodules)
        if own:
            nodule_id, scan = self.rng.choice(list(after.nodules)), self.scan()
            if scan["date"] not in after.nodules[nodule_id].scans | dict.fromkeys(after.nodules[nodule_id].removed):
                self.files.append((after.identifiers[0], nodule_id, scan, {}))
                self.import_scan(*self.files[-1])

    @event
    def an_old_file_is_imported_again(self):
        if not self.files:
            return self.a_weekly_file_has_a_scan()
        identifier, nodule_id, scan, _ = file = self.rng.choice(self.files)
        own, after = self.about_to_change(lambda person: identifier in person.identifiers)
        stored = after.nodules[self.moved.get((identifier, nodule_id), nodule_id)].scans.get(scan["date"])
        if stored and self.rng.random() < 0.5:
            stored["volume_mm3"] += 1
            self.save(own, after)
        return self.import_scan(*file)

    @event
    def a_plan_is_agreed(self):
        if own := self.pick(lambda person: not person.died):
            self.agree(own, self.rng.choice(STEPS), self.rng.choice((None, None, "Example reason")))

    @event
    def a_death_is_entered_or_withdrawn(self):
        person = self.people[own := self.pick(lambda person: person.died) or self.pick()]
        if person.died:
            self.desk.post(self.bodies[own], "death", withdraw="yes").raise_for_status()
            person.plan = None
            self.reached["a death withdrawn"] += 1
            return
        day = self.rng.choice((None, self.today - timedelta(1), self.today - timedelta(40)))
        response = self.desk.try_plan(self.bodies[own], "died", day, "Example reason")
        assert response.status_code == (422 if person.has_ct_after(day) else 201)
        if response.is_success:
            person.plan = model.Plan("died", day or self.today, overrode=False)
        note(f"{own} is now {person}")

    @event
    def an_appointment_is_booked_or_missed(self):
        person = self.people[own := self.pick()]
        booked = {
            one["date"]: at for at, one in enumerate(self.bodies[own]["appointments"]) if one["status"] == "booked"
        }
        if past := [at for day, at in booked.items() if day <= str(self.today)]:
            self.desk.post(self.bodies[own], "appointments", mark=f"{past[0]} missed").raise_for_status()
            person.appointments[past[0]][1] = True
        elif (day := str(self.today + timedelta(self.rng.choice((-1, 0, 0, 14))))) not in booked:
            assert self.desk.post(self.bodies[own], "appointments", day=day).is_success == (not person.died)
            person.appointments += [] if person.died else [[day, False]]

    @event
    def an_outcome_is_recorded(self):
        own, after = self.about_to_change(lambda person: person.nodules)
        if own:
            self.rng.choice(list(after.nodules.values())).cancer = self.rng.random() < 0.7
            fields = {}
            for place, (nodule_id, nodule) in enumerate(after.nodules.items()):
                outcome = {True: "cancer", False: "benign", None: ""}[nodule.cancer]
                fields |= {f"nodule.{place}": nodule_id, f"outcome.{place}": outcome}
            self.desk.post(self.bodies[own], "outcomes", **fields).raise_for_status()
            self.became(own, after)

    @event
    def two_records_are_merged(self):
        if len(self.people) < 3:
            self.a_new_person()
        own, kept = self.about_to_change()
        other = self.people[theirs := self.pick(lambda person: person is not self.people[own])]
        free, same, said = list(kept.nodules), {}, {}
        for place, nodule_id in enumerate(one["id"] for one in self.bodies[theirs]["case"]["nodules"]):
            match = free.pop(self.rng.randrange(len(free))) if free and self.rng.random() < 0.5 else None
            same[nodule_id] = match or str(len(kept.nodules) + 1 + list(said.values()).count("+"))
            said[f"n{place}"] = match or "+"
        note(f"Merging {theirs} into {own}, as {same}")
        self.desk.merge(self.bodies[own], self.bodies[theirs], **said)
        if both := model.merged(kept, other, same):
            self.take_either_answer(both, kept, other, same, self.desk.read(self.bodies[own])["case"])
            self.became(own, both)
            del self.people[theirs]
            self.merged_into = {old: own if now == theirs else now for old, now in self.merged_into.items()}
            self.merged_into[theirs] = own
            self.moved |= {key: same[now] for key, now in self.moved.items() if key[0] in other.identifiers}
            self.moved |= {(other.identifiers[0], was): now for was, now in same.items()}
            for identifier in both.identifiers:
                assert self.listed("all", identifier) == [own]

    def take_either_answer(self, both, kept, other, same, case):
        """Where two records differ the specification allows either answer, but no blank and no lost symptom."""
        pairs = [(both.participant, other.participant, case["participant"])]
        found = {one["id"]: one for one in case["nodules"]}
        pairs += [(both.nodules[now].features, other.nodules[was].features, found[now]) for was, now in same.items()]
        for ours, theirs, result in pairs:
            for name in ours | theirs:
                either = [one[name] for one in (ours, theirs) if name in one]
                ours[name] = result.get(name, False)
                assert ours[name] in either or name == "symptoms"
        assert both.complaints() == kept.complaints() | other.complaints()

    @event
    def days_pass(self):
        edges = [(one.plan.due - self.today).days - 28 for one in self.people.values() if one.stands and one.plan.due]
        edges = [days + more for days in edges for more in (-1, 0, 28, 29) if 0 < days + more < 100]
        self.today += timedelta(self.rng.choice([*edges, 1, 30]))
        self.desk.on(self.today)
        note(f"It is {self.today}")

    # What always holds

    def listed(self, chosen, search=""):
        rows = self.desk.pages().post("register/rows", data={"chosen": chosen, "search": search})
        return sorted(map(int, re.findall(r'<tr id="person-(\d+)"', rows.raise_for_status().text)))

    @invariant()
    def each_record_is_as_the_model_says(self):
        for own, person in self.people.items():
            body = self.bodies[own] = self.desk.read({"id": own})
            assert (body["id"], body["state"], body["for_mdt"]) == (own, person.state(self.today), person.is_for_mdt())
            assert {one["id"]: one["scans"] for one in body["case"]["nodules"]} == {
                one["id"]: one["scans"] for one in person.case()["nodules"]
            }
            assert body["outcomes"] == {at: one.cancer for at, one in person.nodules.items() if one.cancer is not None}
            assert [[one["date"], one["status"] == "missed"] for one in body["appointments"]] == person.appointments
            self.reached.update([body["state"], *["for_mdt"] * body["for_mdt"]])
        self.check_the_lists()
        self.check_the_histories()

    def check_the_lists(self):
        states = {own: person.state(self.today) for own, person in self.people.items()}
        for state in sorted(set(states.values())):
            page = answer(self.desk.api.get("people", params={"state": state}))
            assert sorted(one["id"] for one in page["people"]) == sorted(own for own in states if states[own] == state)
            assert page["counts"] == dict.fromkeys(model.STATES, 0) | Counter(states.values())
        assert self.listed("for_mdt") == sorted(own for own, person in self.people.items() if person.is_for_mdt())

    def check_the_histories(self):
        for own, earlier in self.histories.items():
            history = self.bodies[self.merged_into.get(own, own)]["history"]
            remaining = iter(history)
            assert all(entry in remaining for entry in earlier)
            if own in self.people:
                has_merged = own in self.merged_into.values()
                assert has_merged or history[: len(earlier)] == earlier
                self.histories[own] = history


def test_any_sequence_leaves_everyone_in_the_right_state_with_their_history(open_desk):
    reached = Counter()
    run_state_machine_as_test(lambda: Register(open_desk(), reached), settings=RUNS)
    others = (
        "for_mdt",
        "a change that left the plan standing",
        "the same file again",
        "an old file after a correction",
    )
    assert {*model.STATES, *model.CAUSES, *others, "a death withdrawn"} - set(reached) == set()


def test_a_merge_keeps_in_mind_an_override_on_either_record(desk):
    """One has a CT when it is recommended, and the other a CT where none is: that is for a clinician to drop."""
    kept = desk.plan(desk.add(hers(smooth(solid(30, "2026-01-05", 4)))), "ct", "2027-01-05")
    other = desk.plan(desk.add(hers(smooth(solid(10, "2026-01-05", 3), lobe="LLL")), "P2"), "ct", "2027-02-02")
    desk.merge(kept, other, n0="+")
    person = desk.read(kept)
    assert (person["state"], person["recommendation"]["action"], person["for_mdt"]) == ("needs_review", "discuss", True)
