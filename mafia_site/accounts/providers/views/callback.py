"""Where a provider sends a visitor back to. It holds no transaction while it calls the provider."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET

from mafia_site.accounts.providers.answers import ProviderError, Trouble
from mafia_site.accounts.providers.configured import Provider
from mafia_site.accounts.providers.views import entering, linking, trips

FINISHES = {
    "enter": entering.finish,
    "link": linking.finish_linking,
    "confirm": linking.finish_confirming,
}


@trips.for_a_provider
@require_GET
def callback(request: HttpRequest, provider: Provider) -> HttpResponse:
    from mafia_site.accounts.providers import handshake

    back = reverse("account_security" if request.user.is_authenticated else "account_login")
    try:
        trip = handshake.resume(request, provider)
        errand = trips.Errand(**trip["errand"])
        if errand.member != request.user.pk:  # They have signed in since, in another tab.
            raise ProviderError(Trouble.OUT_OF_DATE)
        back = errand.back
        identity = handshake.identify(request, provider, trip)
    except ProviderError as error:
        return trips.failed(request, provider, error, back)
    return FINISHES[errand.purpose](request, provider, identity, errand)
