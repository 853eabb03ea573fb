"""Makes one topic of the posts on standard input, and prints its path and a member's cookie."""

import json
import sys

import django
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

django.setup()
call_command("migrate", verbosity=0)
User, Forum = apps.get_model("auth.User"), apps.get_model("forum.Forum")
Topic, Post = (apps.get_model("forum_conversation", name) for name in ("Topic", "Post"))

posts = [
    (User.objects.get_or_create(username=name)[0], text) for name, text in json.load(sys.stdin)
]
reader = posts[0][0]
forum = Forum.objects.create(name="Games", type=Forum.FORUM_POST)
topic = Topic.objects.create(
    forum=forum, poster=reader, subject="Day 3", type=Topic.TOPIC_POST, status=Topic.TOPIC_UNLOCKED
)
for author, text in posts:
    Post.objects.create(topic=topic, poster=author, subject=topic.subject, content=text)

client = Client()
client.force_login(reader)
path = reverse("forum_conversation:topic", args=[forum.slug, forum.pk, topic.slug, topic.pk])
print(json.dumps([path, f"sessionid={client.cookies['sessionid'].value}"]))
