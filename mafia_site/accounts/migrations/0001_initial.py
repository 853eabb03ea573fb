import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("username", models.CharField(max_length=32, unique=True, verbose_name="nickname")),
                ("name_key", models.TextField(editable=False, unique=True)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email")),
                ("pronouns", models.CharField(blank=True, max_length=30, verbose_name="pronouns")),
                (
                    "time_zone",
                    models.CharField(blank=True, max_length=64, verbose_name="time zone"),
                ),
                (
                    "signature",
                    models.CharField(blank=True, max_length=300, verbose_name="signature"),
                ),
                ("location", models.CharField(blank=True, max_length=80, verbose_name="location")),
                (
                    "occupation",
                    models.CharField(blank=True, max_length=80, verbose_name="occupation"),
                ),
                (
                    "interests",
                    models.CharField(blank=True, max_length=200, verbose_name="interests"),
                ),
                ("motto", models.CharField(blank=True, max_length=120, verbose_name="motto")),
                ("avatar", models.CharField(blank=True, db_index=True, max_length=80)),
                (
                    "avatar_description",
                    models.CharField(
                        blank=True, max_length=200, verbose_name="what your avatar shows"
                    ),
                ),
                ("avatar_colours", models.JSONField(blank=True, default=list)),
                ("is_staff", models.BooleanField(default=False, verbose_name="administrator")),
                ("is_approved_host", models.BooleanField(default=False)),
                ("is_active", models.BooleanField(default=True)),
                ("ban_reason", models.CharField(blank=True, max_length=300)),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SitePolicy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "registration",
                    models.CharField(
                        choices=[
                            ("open", "Anyone"),
                            ("invitation", "Only people with an invitation link"),
                            ("closed", "Nobody"),
                        ],
                        default="open",
                        max_length=12,
                        verbose_name="who may register",
                    ),
                ),
                (
                    "hosting",
                    models.CharField(
                        choices=[
                            ("everyone", "Every member"),
                            ("approved", "Only approved members and administrators"),
                        ],
                        default="everyone",
                        max_length=12,
                        verbose_name="who may host a game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("first-admin", "First Admin"),
                            ("invitation", "Invitation"),
                            ("recovery", "Recovery"),
                            ("reset", "Reset"),
                        ],
                        max_length=12,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=80)),
                ("expires_at", models.DateTimeField()),
                (
                    "issued_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="issued_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="password_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("path", models.CharField(blank=True, max_length=500)),
                ("topic", models.CharField(blank=True, max_length=80)),
                ("read", models.BooleanField(default=False)),
                ("superseded", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "indexes": [
                    models.Index(fields=["user", "read"], name="notice_unread"),
                    models.Index(fields=["user", "topic"], name="notice_topic"),
                ],
            },
        ),
    ]
