from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import access
from games.narration import rulebook
from games.selectors.hosting import catalogue, lobby, win_rates
from games.views.play.game_pages import late_mark


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    lists = lobby.lobby(access.signed_in(request), late_mark(request))
    return render(request, "games/home.html", {"lobby": lists, "setups": catalogue.entries()})


@require_safe
def setups(request: HttpRequest) -> HttpResponse:
    shelves = catalogue.shelves(access.signed_in(request), request.GET.get("page"))
    return render(request, "games/setups.html", {"shelves": shelves})


@require_safe
def setup_rules(request: HttpRequest, key: str) -> HttpResponse:
    entry = catalogue.to_read(key, access.signed_in(request))
    book = rulebook.write(entry.definition, (), entry.definition.options, linked=True)
    context = {"setup": entry, "book": book, "home": request.path, "rates": win_rates.of(entry)}
    return render(request, "games/setup_rules.html", context)
