"""Run the checks, and prove that each can fail. All of this runs backstage."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import timedelta
from statistics import median

from django.db import connection, transaction
from django.db.models import F

from games.models import Entry, Event, Game, Phase, Post
from mafia_site.accounts.models import Notice
from tests.drill import checks, notices
from tests.drill.clients import REFUSED, TAKEN, UNANSWERED

RECORD = [
    checks.nothing_acknowledged_is_lost,
    checks.nothing_refused_is_counted,
    checks.every_phase_closed_once,
    checks.no_phase_closed_early,
    checks.replay_gives_the_stored_events,
    notices.every_notice_is_in_the_inbox_once,
]
EVERYTHING = [*RECORD, notices.every_mail_is_delivered_or_stale]


@dataclass(frozen=True)
class Evidence:
    """What was seen from outside the site."""

    ledger: list
    mail: list


def broken(evidence, which=EVERYTHING):
    return {check.__name__: found[:5] for check in which if (found := list(check(evidence)))}


def figures(evidence):
    """Rows of the table in docs/faults.md."""
    closed = Phase.objects.exclude(published_at=None).values_list("deadline", "published_at")
    lags = [(published - deadline).total_seconds() for deadline, published in closed]
    sent = Counter((each.kind, each.outcome) for each in evidence.ledger)
    mail = Counter(
        (kind == "reminder", fate)
        for (_member, kind, *_about), fate in notices.fates_of_mail(evidence).items()
    )
    answers = {
        kind: listed(sent[kind, outcome] for outcome in (TAKEN, REFUSED, UNANSWERED))
        for kind in ("post", "vote", "order", "ruling")
    }
    fates = (notices.DELIVERED, notices.REPEATED, notices.STALE)
    return {
        "Games; phases closed": listed([Game.objects.count(), len(lags)], "; "),
        "Posts: acknowledged, refused, unanswered": answers["post"],
        "Votes": answers["vote"],
        "Orders": answers["order"],
        "Rulings": answers["ruling"],
        "Events replayed; notices in inboxes": listed(
            [Event.objects.count(), Notice.objects.count()], "; "
        ),
        "Mail of starts, phases and mentions: delivered once, repeated, dropped as stale": listed(
            mail[False, fate] for fate in fates
        ),
        "Mail of reminders": listed(mail[True, fate] for fate in fates),
        "Seconds from deadline to close: median, most": f"{median(lags):.1f}, {max(lags):.1f}",
    }


def listed(numbers, separator=", "):
    return separator.join(f"{number:,}" for number in numbers)


def games_given_time_back():
    told = Post.objects.filter(source__startswith="The site was down")
    return set(told.values_list("game__slug", flat=True))


def _copy(row, **changes):
    row.pk = None
    vars(row).update(changes)
    row.save()


def _call_refused(evidence, kind):
    """As if the site had answered the same requests with a refusal."""
    ledger = [replace(s, outcome=REFUSED) if s.kind == kind else s for s in evidence.ledger]
    return replace(evidence, ledger=ledger)


def _taken(evidence, kind):
    return next(sent for sent in evidence.ledger if (sent.kind, sent.outcome) == (kind, TAKEN))


def _post(evidence):
    return Post.objects.get(source=_taken(evidence, "post").fields["text"])


def _entry(evidence, kind):
    sent = _taken(evidence, kind)
    entries = Entry.objects.filter(game__slug=sent.game, user__username=sent.member)
    return next(entry for entry in entries if entry.at.timestamp() >= sent.began)


def _close():
    return Entry.objects.filter(kind=Entry.Kind.CLOSE).first()


def _change(row, **changes):
    type(row).objects.filter(pk=row.pk).update(**changes)


def _in_the_journal(statement, evidence):
    with connection.cursor() as cursor:
        cursor.execute(statement)
    return replace(evidence, mail=[])


def _start_notice():
    return Notice.objects.filter(text__endswith="Read your role.").first()


LOST, COUNTED, ONCE, EARLY, REPLAY, INBOX, MAIL = EVERYTHING
PLANTS = {
    "a post is lost": (LOST, lambda e: _post(e).delete()),
    "a vote is lost": (LOST, lambda e: _entry(e, "vote").delete()),
    "an order is altered": (LOST, lambda e: _change(_entry(e, "order"), act={"kind": "order"})),
    "a post is doubled": (COUNTED, lambda e: _copy(_post(e), number=10**6, form_token="")),
    "an order is doubled": (COUNTED, lambda e: _copy(_entry(e, "order"))),
    "a refused post is kept": (COUNTED, lambda e: _call_refused(e, "post")),
    "a refused vote is counted": (COUNTED, lambda e: _call_refused(e, "vote")),
    "a phase closes twice": (ONCE, lambda e: _copy(_close())),
    "a phase is skipped": (ONCE, lambda e: _close().delete()),
    "a phase closes early": (
        EARLY,
        lambda e: _change(_close(), at=_close().phase.deadline - timedelta(milliseconds=1)),
    ),
    "an event is lost": (REPLAY, lambda e: Event.objects.filter(at_close=True).last().delete()),
    "the secrets change": (REPLAY, lambda e: Game.objects.update(secret=F("slug"))),
    "a notice is lost": (INBOX, lambda e: _start_notice().delete()),
    "a notice is doubled": (INBOX, lambda e: _copy(_start_notice())),
    "mail is never queued": (MAIL, lambda e: _in_the_journal("DELETE FROM drill_journal", e)),
    "fresh mail is dropped": (
        MAIL,
        lambda e: _in_the_journal("UPDATE drill_journal SET at = 0", e),
    ),
}


def unnoticed_plants(evidence):
    """Plant each fault in turn, and take it out again. Gives those that their check missed."""
    missed = []
    for name, (check, plant) in PLANTS.items():
        with transaction.atomic():
            changed = plant(evidence)
            if not any(check(changed if isinstance(changed, Evidence) else evidence)):
                missed.append(name)
            transaction.set_rollback(True)
    return missed
