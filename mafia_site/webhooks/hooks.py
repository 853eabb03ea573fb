"""How other apps keep a topic's webhook and queue messages. Each writes in their transaction."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.conf import settings
from django.utils import timezone

from mafia_site import outbox
from mafia_site.webhooks import addresses, delivery
from mafia_site.webhooks.models import Message, Webhook

FORGET = "webhook-forget"
MOST_WAITING = 100  # on one topic, so that none can bury the others on the site's webhook

Listener = Webhook | None  # None is the site's own


def of(topic: str) -> Webhook | None:
    return Webhook.objects.filter(topic=topic).first()


def put(topic: str, address: addresses.Address) -> Webhook:
    """Give a topic its webhook. What waited for an earlier one is dropped."""
    remove(topic)
    return Webhook.objects.create(topic=topic, address=address.url, number=address.number)


def remove(topic: str) -> None:
    Webhook.objects.filter(topic=topic).delete()


def forget_later(topic: str) -> None:
    """Remove a finished topic's webhook, once its last message has had all its tries."""
    if of(topic):
        outbox.queue(FORGET, {"topic": topic}, after=timezone.now() + delivery.GIVE_UP_AFTER)


def heard(topics: Collection[str]) -> set[str]:
    """Those of the topics that have a listener."""
    if settings.WEBHOOK_URL:
        return set(topics)
    working = Webhook.objects.filter(topic__in=topics).exclude(address="")
    return set(working.values_list("topic", flat=True))


def listeners(topic: str) -> list[Listener]:
    """The site's webhook and the topic's own, if those exist and differ."""
    found: list[Listener] = [None] if settings.WEBHOOK_URL else []
    if (own := of(topic)) and own.address:
        sites = addresses.on_discord(settings.WEBHOOK_URL)
        if sites is None or sites != addresses.on_discord(own.address):
            found.append(own)
    return found


def queue(to: Sequence[Listener], topic: str, writer: str, about: Mapping[str, Any]) -> None:
    """Queue a message, to be worded by `notes.writers[writer]`."""
    for webhook in to:
        line = addresses.line_of(webhook.address if webhook else settings.WEBHOOK_URL)
        Message.objects.create(line=line, webhook=webhook, topic=topic, writer=writer, about=about)
        waiting = Message.objects.filter(topic=topic, webhook=webhook).order_by("-pk")
        Message.objects.filter(pk__in=waiting[MOST_WAITING:].values("pk")).delete()
        outbox.queue(delivery.WAKE, {"line": line})
