"""Commands to paste, for remedies and results. No other module below `cli/` spells a flag."""

import re
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Protocol, runtime_checkable


@runtime_checkable
class NamedRules(Protocol):
    """What selects some rules: a game's name, and the changes made to it as they are typed."""

    @property
    def name(self) -> str: ...

    @property
    def typed_changes(self) -> Mapping[str, str]: ...


def spell_command(name: str, fields: Mapping[str, object]) -> str:
    """A whole command: `yahtzee solve --rules yatzy --targets 400`."""
    return " ".join(["yahtzee", name, *(spell_flag(*field) for field in fields.items())])


def spell_flag(name: str, value: object = None) -> str:
    """A field as it is typed in a shell: `--card-file`, or `--carry 480,455`."""
    flag = "--" + name.replace("_", "-")
    if value is None:
        return flag
    if isinstance(value, NamedRules):
        changes = [
            spell_flag("joker", text)
            if key == "joker" and text.isalpha()
            else spell_flag("set", f"{key}={text}")
            for key, text in value.typed_changes.items()
        ]
        return " ".join([spell_flag(name, value.name), *changes])
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return shell_word(text) if name == "dice" else f"{flag} {shell_word(text)}"


def spell_install(package: str) -> str:
    """The command that adds a package to the Python that is running."""
    python = shell_word(sys.executable)
    if find_spec("pip"):
        return f"{python} -m pip install {package}"
    return f"uv pip install --python {python} {package}"  # uv makes environments without pip.


def shell_word(text: str) -> str:
    """Text as one word for this system's shell. On Windows, both cmd and PowerShell take it."""
    if sys.platform == "win32":
        return text if re.fullmatch(r"[\w.:=+/\\-]+", text) else '"' + text.replace('"', '""') + '"'
    import shlex

    return shlex.quote(text)
