import io
import re

from app import cli
from app.examples.cases import TODAY, one, solid
from app.register import commands
from app.register.database import database_at
from tests.register.desk import PASSWORD, TEAM, USERS, answer, refusal, signed_in

IDS = {"member token": 2, "viewer": 4, "member": 5, "admin": 6}


def change(desk, whose, **fields):
    return desk.pages("admin").post(f"register/accounts/{IDS[whose]}", data=fields)


def test_the_link_for_the_first_admin_works_once_and_only_while_there_is_no_user(
    desk, new_location, monkeypatch, capsys
):
    def link():
        commands.prepare_to_serve(database_at(location), desk.site, "http://host/")
        return "".join(re.findall(r"http://host/first-admin#(\w+)", capsys.readouterr().out))

    def accept(secret, name="First", password=PASSWORD):
        form = {"invitation": secret, "name": name, "password": password, "again": password}
        return client.post("first-admin", data=form, headers={"HX-Request": "true"}).status_code

    monkeypatch.setenv("NODULE_DESK_REGISTER", location := new_location())
    client, replaced, secret = desk.client(), link(), link()
    assert [accept(""), accept(replaced), accept(secret, password="short")] == [403, 403, 422]
    assert [accept(secret), client.get("admin").status_code, accept(secret, "Second"), link()] == [204, 200, 403, ""]


def test_the_commands_make_a_register_and_print_only_the_token(desk, new_location, monkeypatch, capsys):
    where = ("--register", new_location())
    assert desk.command("add-token", "PACS", "--role", "viewer", *where) == 0
    [token] = capsys.readouterr().out.splitlines()
    assert answer(desk.client().get("/api/v1/people", headers={"Authorization": f"Bearer {token}"}))["people"] == []
    for password, status in (("123456789", 2), ("1234567890", 0), ("1234567890", 2)):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{password}\n"))
        assert desk.command("add-user", "Example User", "--role", "admin", *where) == status
    assert signed_in(desk.client(), "Example User", "1234567890").get("admin").status_code == 200
    assert "already belongs" in capsys.readouterr().err


def test_a_command_with_no_register_says_so(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("NODULE_DESK_REGISTER", "")
    assert cli.main(["register", "backup", str(tmp_path / "copy")]) == 2
    assert cli.main(["register", "export", "-o", str(tmp_path / "a.csv"), "--register", str(tmp_path / "typo.db")]) == 2
    assert re.search("--register DB.*no register at", capsys.readouterr().err, re.S) and not list(tmp_path.iterdir())


def test_an_owners_open_plans_are_handed_on_before_their_account_is_closed(desk):
    case, nurse = one(solid(120, "2026-11-02", 6.5)), desk.pages()
    waiting = desk.plan(desk.add(case), "ct", TODAY, owner=USERS["member"])
    closed = desk.plan(desk.add(case, "P2"), "declined", reason="Their choice", owner=USERS["member"])
    for successor in ("", USERS["member"]):
        assert refusal(change(desk, "member", change="close", owner=successor))[:2] == (422, "owner")
    assert nurse.get("register").status_code == 200
    assert change(desk, "member", change="close", owner=TEAM).status_code == 200
    plan = desk.read(waiting)["plan"]
    assert (plan["owner"], plan["stands"], desk.read(closed)) == (TEAM, True, closed)
    assert nurse.get("register").status_code == 401
    assert refusal(desk.try_plan(closed, "ct", TODAY, owner=USERS["member"]))[:2] == (422, "owner")


def test_a_change_to_an_account_takes_effect_at_once(desk):
    nurse, viewer = desk.pages(), desk.pages("viewer")
    change(desk, "member", change="role", role="viewer")
    change(desk, "viewer", change="password", password="another three words")
    change(desk, "member token", change="close")
    assert [nurse.post("register/accept").status_code, viewer.get("register").status_code] == [403, 401]
    assert desk.api.get("people").status_code == 401
    assert signed_in(viewer, USERS["viewer"], "another three words").get("register").status_code == 200


def test_the_last_admin_stays(desk):
    for fields in ({"change": "close"}, {"change": "role", "role": "member"}):
        assert refusal(change(desk, "admin", **fields))[2] == "last_admin"
    change(desk, "member", change="role", role="admin")
    assert change(desk, "admin", change="role", role="member").status_code == 204


def test_a_user_changes_their_password_only_with_the_present_one(desk):
    new = {"password": "another three words", "again": "another three words"}
    assert refusal(desk.pages().post("account", data=new | {"current": "wrong"}))[:2] == (422, "current")
    assert refusal(desk.pages().post("account", data=new | {"current": PASSWORD, "again": "x"}))[:2] == (422, "again")
    assert desk.pages().post("account", data=new | {"current": PASSWORD}).status_code == 204
    assert signed_in(desk.client(), USERS["member"], new["password"]).get("register").status_code == 200
