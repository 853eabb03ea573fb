"""Settings for signing in, which the site's settings star-import."""

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["mafia_site.accounts.adapter.NicknameBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in (
        "UserAttributeSimilarityValidator",
        "MinimumLengthValidator",
        "CommonPasswordValidator",
    )
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# Games last weeks, and a sign-in should not lapse in the middle of one.
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
SESSION_ENGINE = "mafia_site.accounts.session_store"

ACCOUNT_ADAPTER = "mafia_site.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "mafia_site.accounts.forms.entrance.SignInForm",
    "signup": "mafia_site.accounts.forms.entrance.RegisterForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
# On top of allauth's defaults. Uploads are limited because no avatar is ever deleted.
ACCOUNT_RATE_LIMITS = {
    "code": "5/5m/user,30/d/user",
    "export_data": "10/h/user",
    "manage_email": "10/m/user,30/d/user",  # Each change sends a mail.
    "reset_password": "20/m/ip,5/h/key",
    "upload_avatar": "30/h/user,60/d/user",
    "webhook": "10/h/user,30/d/user",
    "wrong_password": "10/m/ip,5/5m/key",
}
MFA_ADAPTER = "mafia_site.accounts.adapter.TwoStepAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True  # The site verifies no address.
MFA_REAUTHENTICATION_REQUIRED = False  # The site's own form asks for the password each time.
MFA_TOTP_TOLERANCE = 1  # A code typed as it changes, or on a phone whose clock is a little out.
SOCIALACCOUNT_ADAPTER = "mafia_site.accounts.providers.calling.Adapter"
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5  # seconds, for the whole of one call
