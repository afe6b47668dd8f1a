"""Every file goes through one writer, which loses nothing of the user's."""

import errno
import os
import shutil
import stat
from pathlib import Path

import pytest

import yahtzee_solver as ys
from yahtzee_solver import files
from yahtzee_solver.files import replacing

DATA = Path(__file__).parents[2] / "data"
SMALL = DATA / "rules/upper-section.toml"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SMALL, "mine.toml")
    return tmp_path


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "export values --rules mine.toml -o mine.toml",
        "export array --rules child.toml -o mine.toml",
        "export book --rules mine.toml --card-file card.csv -o ./card.csv",
        "stats --rules mine.toml --card-file card.csv --plot same-card.svg",
        "stats --rules mine.toml --card-file card.svg --plot card.svg",
        "solve --rules t.h5 -o t.h5",
        "play mine.toml --rules mine.toml --overwrite",
    ],
)
def test_no_command_writes_over_its_own_input(yahtzee, solver_for, line):
    Path("child.toml").write_text('extends = "mine.toml"')
    for name in ("card.csv", "card.svg"):
        Path(name).write_text("ones,3\ntwos,6\n")
    os.link("card.csv", "same-card.svg")
    solver_for(SMALL).save("t.h5")
    before = contents()
    message = yahtzee.error(line, "")
    assert "this command reads it" in message or "-o would replace it" in message
    assert contents() == before


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ((DATA / "records/game.txt").read_text("utf-8"), "a game record"),
        ("66666 yahtzee\n12345 lrage stright\n", "a game record"),
        ("players: Ann, Bob\nAnn: 6666 yahtzee\n", "a game record"),
        ('extends = "yatzy"\n', "a rule file"),
    ],
    ids=["record", "slip", "early slip", "rules"],
)
def test_an_export_spares_what_people_have_typed(yahtzee, text, kind):
    Path("mine.txt").write_text(text, "utf-16")
    before = contents()
    for export in ("values", "array"):
        assert f"is {kind}" in yahtzee.error(f"export {export} --rules mine.toml -o mine.txt")
    assert contents() == before


@pytest.mark.parametrize(
    "content",
    [
        b"ones=3 fours=12",
        "Box;Ann\nF\xfcnfer;15\n".encode("cp1252"),
        b"Round,Ann,Bob\n1,12,20\n2,25,8\n",
        b'[{"player": "Ann", "ones": 3}]',
        b"PK\x03\x04 a workbook",
    ],
)
@pytest.mark.parametrize("export", ["values --rules mine.toml", "simple"])
def test_an_export_spares_a_score_sheet(yahtzee, export, content):
    Path("scores.csv").write_bytes(content)
    assert "-o would replace it" in yahtzee.error(f"export {export} -o scores.csv")
    assert Path("scores.csv").read_bytes() == content


@pytest.mark.parametrize("line", ["array -o v.bin", "pack -o ."])
def test_files_that_belong_together_stay_as_they_were_if_one_finds_no_room(
    yahtzee, line, monkeypatch
):
    yahtzee.text(f"export {line} --rules mine.toml --set upper_bonus=1")  # This fills the cache.
    yahtzee.text(f"export {line} --rules mine.toml")
    before = contents()
    written = []

    def fill_the_disk(descriptor):
        written.append(descriptor)
        if len(written) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    assert "No space" in yahtzee.error(f"export {line} --rules mine.toml --set upper_bonus=1")
    assert contents() == before


@pytest.mark.parametrize(
    "line", ["positions --count 9 -o p.csv", "values -o v.csv", "book -o v.json", "array -o v.bin"]
)
def test_an_export_replaces_an_earlier_one(yahtzee, line):
    for _ in range(2):
        yahtzee.text(f"export {line} --rules mine.toml")


@pytest.mark.parametrize(
    ("export", "name"), [("site", "index.html"), ("pack", "vectors.json"), ("pack", "pack.bin")]
)
def test_a_folder_of_files_replaces_only_an_earlier_one(yahtzee, export, name):
    line = f"export {export} --rules mine.toml -o ."
    Path(name).write_text("mine")
    before = contents()
    assert f"replace {name}, which is not from an earlier export" in yahtzee.error(line)
    assert contents() == before
    Path(name).unlink()
    yahtzee.text(line)
    first = Path(name).read_bytes()
    yahtzee.text(f"{line} --set upper_bonus=1")
    assert Path(name).read_bytes() != first


@posix
@pytest.mark.parametrize(
    "line", ["play link --resume", "solve -o link.h5", "export values -o link"]
)
def test_a_private_file_stays_private_and_a_link_stays_a_link(yahtzee, line):
    real, link = Path("real"), Path(next(word for word in line.split() if "link" in word))
    real.write_text("rules: mine.toml\n66666 sixes\n" if "play" in line else "")
    real.chmod(0o600)
    link.symlink_to(real)
    before = real.read_bytes()
    yahtzee.text(f"{line} --rules mine.toml", "11122 ones\n")
    assert link.is_symlink()
    assert real.read_bytes() != before
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_read_only_file_is_refused(monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # A superuser may write anything.
    with pytest.raises(ys.TableError, match="is read-only"), replacing(Path("mine.toml")):
        pass


def test_a_long_name_in_any_script_can_be_written():
    with replacing(path := Path("骰" * 82)) as file:
        file.write(b"whole")
    assert path.read_bytes() == b"whole"


@pytest.mark.parametrize("is_written", [False, True])
def test_ctrl_c_during_a_save_loses_no_turn(yahtzee, monkeypatch, is_written):
    publish = files.publish

    def interrupted(file, draft, target):
        file.flush()
        if b"66666" not in draft.read_bytes():
            return publish(file, draft, target)
        monkeypatch.setattr(files, "publish", publish)
        if is_written:
            publish(file, draft, target)
        raise KeyboardInterrupt

    monkeypatch.setattr(files, "publish", interrupted)
    result = yahtzee("play game.txt --rules mine.toml", "66666 sixes\n11111 ones\n")
    assert (result.exit_code, "Another program" in result.output) == (130, False)
    assert "66666" in Path("game.txt").read_text()
    assert sorted(path.name for path in Path().iterdir()) == ["game.txt", "mine.toml"]
