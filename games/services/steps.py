"""Store what a move or a ruling did in the middle of a phase."""

from django.utils.translation import gettext as _

from games import engine
from games.models import ALL, Entry
from games.selectors import lines
from games.services import approvals, ending, notices, record, reports
from games.services.table import Table


def commit(
    table: Table, kind: Entry.Kind, act: engine.Move | engine.Ruling, step: engine.Step
) -> None:
    told = lines.narrate(table.game, step.events)
    record.append(table, kind, act)
    record.tell(table, told)
    table.set_state(step.state)
    if not isinstance(act, engine.Ballot):
        approvals.reconcile(table)

    if kind == Entry.Kind.RULING or step.deaths:  # whoever makes a move is there to see its result
        notices.of_results(table, told)

    news = [line for line in told if line.is_news]
    if news:
        title = _("A ruling") if kind == Entry.Kind.RULING else table.phase_name
        reports.report(table, title, news)
        # Those who were ready were ready for a game that has since changed.
        table.phase.ready_marks.all().delete()
        table.touch(ALL)
    if step.state.ending:
        ending.finish(table)
    elif step.closes:
        record.end_now(table)
