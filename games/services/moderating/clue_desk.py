"""The clue desk: judging killers' clues, and rewriting what a close will say (M21, M22, C16)."""

import re
from html import unescape

from django.utils.translation import gettext as _

from games import markup
from games.access import Viewer
from games.models import ClueOffer, LogLine, Rewrite
from games.selectors.clock import close_outcome
from games.selectors.play import order_sheet
from games.services.locking import Declined
from games.services.moderating import log
from games.services.notices import notifying


def judge(
    viewer: Viewer, killer: str, text: str, *, approve: bool, reason: str, phase: int, was: str
) -> None:
    """Approve or reject a killer's clue.

    `text` and `was` are the clue and its verdict as the moderator's page showed them.
    """
    with log.moderating(viewer) as locked:
        seat = locked.game.roster[killer]
        offer = locked.phase.clue_offers.filter(killer=seat).first()
        if offer is None or phase != locked.phase.serial:
            raise Declined(_("That clue has been withdrawn, or its night is over."))
        if offer.text != text:
            raise Declined(_("The clue has changed since you read it. It is now: %s") % offer.text)
        verdict = ClueOffer.Verdict.APPROVED if approve else ClueOffer.Verdict.REJECTED
        if (offer.verdict, offer.reason) == (verdict, reason):
            return
        if offer.verdict not in (was, ClueOffer.Verdict.WAITING):
            raise Declined(
                _("Since this page was drawn the clue has become %s.")
                % (_("approved") if offer.verdict == ClueOffer.Verdict.APPROVED else _("rejected"))
            )
        offer.verdict, offer.reason = verdict, reason
        offer.save()
        done = (
            _("Approved %(name)s's clue: %(clue)s")
            if approve
            else _("Rejected %(name)s's clue: %(clue)s")
        )
        log.write(locked, LogLine.Kind.DRAFT, done % {"name": seat.name, "clue": text}, reason)
        readers = order_sheet.readers(locked.game, killer)
        locked.touch(*readers)
        # A teammate may have given the order, and written its clue.
        orders = [each.order for each in locked.game.state.orders if each.order.actor == killer]
        notifying.of_a_verdict(locked, {killer, *(o.giver for o in orders if o.giver in readers)})


def _html(viewer: Viewer, text: str) -> str:
    """A rewrite's HTML, or "" if it has no formatting.

    Plain rewrites are stored as text so that a page's source does not distinguish them from the
    site's own lines.
    """
    if not text:
        raise Declined(_("A line cannot be left empty. Use the draft, or write your own."))
    try:
        parsed = markup.parse(text, viewer.game.names, votes=False)
    except markup.PostError as error:
        raise Declined(str(error)) from None
    if parsed.pictures:
        raise Declined(_("A rewrite cannot show a picture. Post that in the thread instead."))
    is_plain = unescape(re.sub("</?p>|<br>", " ", parsed.html)).split() == text.split()
    return "" if is_plain else parsed.html


def rewrite(viewer: Viewer, key: str, text: str, reason: str, *, seen: str) -> None:
    html = _html(viewer, text)
    with log.moderating(viewer, seen) as locked:
        passage = next((p for p in close_outcome.draft(locked.game).passages if p.key == key), None)
        if passage is None or not key:
            raise Declined(_("The outcome has changed since this page was drawn: see it below."))
        if text == passage.line.text:
            return
        written = {"text": text, "html": html, "about": passage.drafted.text}
        Rewrite.objects.update_or_create(phase=locked.phase, key=key, defaults=written)
        change = {"old": passage.line.text, "new": text}
        log.write(locked, LogLine.Kind.DRAFT, _("Rewrote “%(old)s” as “%(new)s”") % change, reason)


def restore(viewer: Viewer, key: str, *, seen: str) -> None:
    with log.moderating(viewer, seen) as locked:
        if dropped := locked.phase.rewrites.filter(key=key).first():
            dropped.delete()
            log.write(locked, LogLine.Kind.DRAFT, _("Dropped the rewrite “%s”") % dropped.text)
