"""What the API takes and gives. A seat is always named by its key, such as "3"."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from games.forms.fields import tidy
from games.selectors.thread import reactions

LARGEST = 2**31 - 1
Status = Literal["signup", "running", "ended", "abandoned", "called-off"]
Word = Annotated[str, Field(max_length=64), AfterValidator(tidy)]
# The services check the length. Having any constraint makes pydantic refuse a lone surrogate.
Text = Annotated[str, Field(min_length=0)]


class Move(BaseModel):
    # A misspelt `private` must not become a public vote.
    model_config = ConfigDict(extra="forbid", strict=True)

    phase: int = Field(ge=0, le=LARGEST, description="The `serial` of the phase it is meant for.")


class NewPost(Move):
    text: Text
    idempotency_key: Word = Field("", description="The same key and text post only once.")
    without_vote: bool = Field(False, description="Read no vote or order in it: after `vote-held`.")
    despite_claims: bool = Field(False, description="Send it, flagged: after `claim-held`.")
    meant: Annotated[str, Field(max_length=500), AfterValidator(tidy)] = Field(
        "", description="Count it for this, one of `vote-held`'s `near`."
    )


class NewReaction(Move):
    emoji: Annotated[reactions.Emoji, BeforeValidator(reactions.spelt)]
    take_back: bool = Field(False, description="Take your reaction back instead.")
    nameless: bool = Field(False, description="Refuse it if it would carry your name.")


class NewBallot(Move):
    option: Word = Field(description="A seat's key, `no-elimination` or `abstain`.")
    private: bool = False


class Withdrawal(Move):
    ability: Word
    actor: Word = Field("", description="Your own seat, unless given.")


class NewOrder(Withdrawal):
    targets: list[Word] = Field([], max_length=60, description="Each slot's picks, in turn.")
    choice: Annotated[Text, AfterValidator(tidy)] = Field(
        "", description="One of the offer's `choices`, or your words if it has `most_text`."
    )
    clue: Text = ""


class Problem(BaseModel):
    code: Literal[
        "malformed",
        "no-token",
        "not-found",
        "wrong-method",
        "declined",
        "vote-held",
        "claim-held",
        "fault",
        "unavailable",
    ]
    detail: str = Field(description="Why, in the words that a page would use.")
    near: list[str] = Field([], description="With `vote-held`: likely options, likeliest first.")


class Sent(BaseModel):
    number: int
    remark: str


class Done(BaseModel):
    changed: bool = Field(description="False if it already stood.")


class Phase(BaseModel):
    serial: int
    name: str
    kind: str
    status: str
    due_at: datetime | None
    orders_locked: bool
    stage: str = Field(description="`pregame`, `twilight`, or empty for the phase proper.")


class Listed(BaseModel):
    slug: str
    url: str
    title: str
    setup: str
    status: str
    outcome: str
    size: int
    signups_close_at: datetime | None
    phase: Phase | None
    is_queued: bool = Field(description="Its status is `signup`, but sign-ups have yet to open.")
    wants_replacement: bool = Field(description="A moderator has advertised for one.")


class Games(BaseModel):
    games: list[Listed]
    total: int


class Seat(BaseModel):
    seat: str
    name: str
    alive: bool
    is_bot: bool = Field(description="False for every seat while an anonymous game is on.")
    known: str = Field(description="As much of their role as you have been told.")
    result: str


class Channel(BaseModel):
    handle: str
    name: str
    last_post: int
    closed: str = Field(description="Why you cannot post here just now, or empty.")
    nameless: bool = Field(description="Your posts here do not carry your name.")


class Game(Listed):
    moderators: list[str]
    seats: list[Seat]
    channels: list[Channel]


class Reactor(BaseModel):
    seat: str | None = Field(description="Null for someone with no seat, or nameless.")
    name: str


class Reaction(BaseModel):
    emoji: str
    count: int
    mine: bool
    by: list[Reactor] = Field(description="Earliest first.")


class Post(BaseModel):
    number: int
    kind: str
    seat: str | None
    author: str | None
    title: str
    text: str
    html: str
    at: datetime
    edited: bool
    hidden: bool
    void: bool
    nameless: bool = Field(description="Only moderators get its `seat` before the game ends.")
    reactions: list[Reaction]
    member: str | None = Field(
        description="Which holder of a shared seat wrote it, if you may know."
    )


class Posts(BaseModel):
    posts: list[Post]
    last_post: int


class Voter(BaseModel):
    seat: str
    post: int | None


class Wagon(BaseModel):
    option: str
    name: str
    votes: int
    voters: list[Voter]


class Count(BaseModel):
    wagons: list[Wagon]
    not_voting: list[str]
    threshold: int | None
    outlook: str
    terms: str = Field(description="How it is decided, besides `threshold`, in words.")
    locked: bool = Field(description="A vote for a player is final today.")


class Poll(BaseModel):
    ability: str = Field(description="Its ballots are the orders for this ability.")
    name: str
    word: str = Field(description="With a name, in bold, it gives one in a post. May be empty.")
    count: Count


class Counted(BaseModel):
    phase: Phase | None
    count: Count | None = Field(description="Null by night, and once the game is over.")
    polls: list[Poll] = Field(description="Those open beside the day's vote, such as an election.")


class Ability(BaseModel):
    name: str
    when: str
    text: str
    limits: list[str]


class Result(BaseModel):
    phase: str
    text: str


class Character(BaseModel):
    name: str
    picture: str | None
    text: str
    safe_claim: str


class Role(BaseModel):
    title: str
    team: str
    goal: str
    alive: bool
    abilities: list[Ability]
    always: list[str]
    held: dict[str, int]
    results: list[Result]
    character: Character | None


class Slot(BaseModel):
    label: str
    count: int
    candidates: list[str]


class Offer(BaseModel):
    actor: str
    ability: str
    name: str
    uses_left: int | None
    slots: list[Slot]
    choices: list[str]
    takes_clue: bool
    most_text: int = Field(description="If it is not 0, `choice` is a text of at most this length.")
    instant: bool = Field(description="It happens at once, and cannot be withdrawn.")
    public: bool = Field(description="Everyone sees the order.")


class Order(BaseModel):
    actor: str
    ability: str
    targets: list[str]
    choice: str | None
    text: str
    withdrawable: bool


class Ballot(BaseModel):
    may_post: bool
    may_cast_privately: bool
    option: str | None
    posted: bool
    options: list[str] = Field(description="All that your ballot could now have.")


class Perspective(BaseModel):
    phase: Phase | None
    seat: str | None
    moderates: bool
    role: Role | None
    seats: list[Seat]
    legal_orders: list[Offer]
    orders: list[Order]
    ballot: Ballot | None
    left_to_dice: list[str] = Field(description="Unless one of these is ordered, the dice pick.")
