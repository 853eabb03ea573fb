"""What a member is about to report, and who will read of it."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games import access
from games.access import Channel, Viewer
from games.models import Comment, Game, Post, Seat
from games.safety.models import Complaint
from games.selectors.hosting import profiles
from games.selectors.thread import posts
from mafia_site.accounts.deletion import FORMER_NAME
from mafia_site.accounts.forms.profile import TEXTS
from mafia_site.accounts.models import User

Kind = Complaint.Kind


@dataclass(frozen=True)
class Subject:
    """It holds the accused, who may be a secret: a template gets only `name` and `text`."""

    kind: Complaint.Kind
    key: str
    name: str
    accused: User | None
    text: str = ""
    avatar: str = ""
    game: Game | None = None
    post: Post | None = None
    comment: Comment | None = None
    seat: Seat | None = None
    is_public: bool = False
    is_masked: bool = False
    is_machine_made: bool = False  # as far as the reporter may know


def of_post(viewer: Viewer, channel: Channel, post: Post) -> Subject:
    game, [row] = viewer.game, posts.fetch(viewer, channel, Post.objects.filter(pk=post.pk))
    face = row.shown.face
    is_hidden = post.nameless or post.hidden
    return Subject(
        Kind.POST,
        f"post:{post.pk}",
        face.name if face else _("The site"),
        post.author,
        post.source,
        game=game,
        post=post,
        seat=post.seat,
        is_public=_is_public(game) and channel.is_thread and not is_hidden,
        is_masked=bool(post.seat and (game.anonymous or row.shared_seat or post.nameless)),
        is_machine_made=face is None or face.is_bot,
    )


def of_comment(comment: Comment) -> Subject:
    """It was written before the deal, under its author's own name, so no game seals it."""
    author = comment.author
    name = author.username if author else FORMER_NAME
    return Subject(
        Kind.COMMENT, f"comment:{comment.pk}", name, author, comment.source, comment=comment
    )


def of_profile(member: User) -> Subject:
    text = _profile_text(profiles.of_member(member))
    return Subject(
        Kind.PROFILE, f"profile:{member.pk}", member.username, member, text, member.avatar
    )


def of_seat(game: Game, seat: Seat) -> Subject:
    """A frozen profile is that of the seat's first owner, whoever holds it now."""
    owner = None if game.anonymous else first_owner(seat)
    return Subject(
        Kind.PROFILE,
        f"seat:{seat.pk}",
        seat.name,
        owner,
        _profile_text(seat.profile),
        seat.profile.get("avatar", ""),
        game=game,
        seat=seat,
        is_public=_is_public(game),
        is_machine_made=game.anonymous or (seat.is_bot and not seat.handovers and not owner),
    )


def of_member(member: User) -> Subject:
    return Subject(Kind.MEMBER, f"member:{member.pk}", member.username, member)


def sealed_with(subject: Subject, game: Game | None) -> Subject:
    """For a complaint whose words touch on a game. Whether the accused plays is never looked up."""
    if game is None:
        return subject
    return replace(subject, key=f"{subject.key}:{game.pk}", game=game, is_masked=game.anonymous)


def first_owner(seat: Seat) -> User | None:
    first = seat.tenures.filter(is_second=False).order_by("since", "pk").first()
    return first.user if first else None


def _is_public(game: Game) -> bool:
    return game.visibility == Game.Visibility.PUBLIC


def _profile_text(profile: profiles.Frozen) -> str:
    labels = {field.name: str(field.verbose_name).capitalize() for field in User._meta.fields}
    return "\n".join(f"{labels[each]}: {profile[each]}" for each in TEXTS if profile.get(each))


def running_games(reporter: User) -> list[Game]:
    """The games whose secrets a member's own words could give away."""
    informed = Game.objects.filter(watchers__user=reporter, watchers__until=None)
    running = Game.objects.filter(status=Game.Status.RUNNING).exclude(pace=Game.Pace.PRACTICE)
    theirs = running.filter(pk__in=access.games_of(reporter).values("pk"))
    return list((theirs | running.filter(pk__in=informed.values("pk"))).order_by("title", "pk"))


def moderators_to_tell(subject: Subject, reporter: User, *, openly: bool = False) -> bool:
    """Whether the game's moderators get a copy: they share one queue, so none may be the accused.

    `openly` answers only from what the reporter may know.
    """
    if subject.game is None or subject.game.is_over:
        return False
    serving = set(subject.game.serving_moderators.values_list("user", flat=True))
    is_unknown = openly and subject.is_masked and subject.kind == Kind.POST
    is_about_one = not is_unknown and subject.accused is not None and subject.accused.pk in serving
    return bool(serving - {reporter.pk}) and not is_about_one


def may_call(subject: Subject) -> bool:
    """Whether an administrator could step into its game."""
    game = subject.game
    return game is not None and not game.is_over and game.visibility != Game.Visibility.PRIVATE


def who_reads(subject: Subject, reporter: User, reason: str = "") -> list[str]:
    """What becomes of a complaint, in sentences for its reporter."""
    if subject.game is None or subject.game.is_over:
        return [_("The site’s administrators can read your report at once.")]
    if moderators_to_tell(subject, reporter, openly=True):
        first = _("This game’s moderators get your report at once, without your name.")
    else:
        first = _("No moderator gets your report: it is about one, or the game has none to tell.")
    if subject.is_public and reason != Complaint.Reason.CHEATING:
        second = _(
            "The site’s administrators see at once what was reported and the reason, unless that "
            "is cheating. One of them may be playing, so your name and words are sealed until the "
            "game ends or one steps in as its moderator."
        )
    else:
        second = _(
            "An administrator may be playing, so the whole report is sealed from the site’s "
            "administrators until the game ends or one steps in as its moderator."
        )
    return [first, second]


def has_one_administrator() -> bool:
    return User.objects.administrators().count() == 1
