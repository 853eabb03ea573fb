"""An index for the member list. SQLite's unique index is already in the order of code points."""

from typing import Any

from django.db import migrations


def _on_postgresql(statement: str) -> Any:
    def run(_apps: Any, editor: Any) -> None:
        if editor.connection.vendor == "postgresql":
            editor.execute(statement)

    return run


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_bans")]

    operations = [
        migrations.RunPython(
            _on_postgresql('CREATE INDEX names_in_order ON accounts_user (name_key COLLATE "C")'),
            _on_postgresql("DROP INDEX names_in_order"),
        )
    ]
