from django.urls import path

from mafia_site.accounts.providers.views import callback, entering, linking

urlpatterns = [
    # These wait for a provider. Under a first segment of their own they share a lane of threads
    # (`web.front`) with nothing else, so a provider that hangs holds up no password sign-in.
    path("sign-in/<slug:provider>/", entering.start, name="provider_start"),
    path("sign-in/<slug:provider>/callback/", callback.callback, name="provider_callback"),
    path("sign-in/<slug:provider>/confirm/", linking.confirm, name="provider_confirm"),
    path("sign-in/<slug:provider>/link/", linking.link, name="provider_link"),
    # These do not.
    path("accounts/signup/<slug:provider>/", entering.register, name="provider_register"),
    path("accounts/security/unlink/<int:pk>/", linking.unlink, name="provider_unlink"),
]
