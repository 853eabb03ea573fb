from django.urls import URLPattern, URLResolver, include, path

from games.studio.views import building, drafts, recipes, reviewing, sharing, trying

draft: list[URLPattern | URLResolver] = [
    path("", drafts.overview, name="studio_overview"),
    path("add/<slug:section>/", building.add, name="studio_add"),
    path("edit/<slug:section>/", building.edit, name="studio_edit"),
    path("edit/<slug:section>/delete/", building.delete, name="studio_delete_part"),
    path("borrow/", building.borrow, name="studio_borrow"),
    path("recipes/", recipes.recipes, name="studio_recipes"),
    path("try/", trying.try_it, name="studio_try"),
    path("try/forget/", trying.forget, name="studio_forget"),
    path("balance/", include("games.studio.balance.urls")),
    path("review/", reviewing.review, name="studio_review"),
    path("share/", sharing.share, name="studio_share"),
    path("withdraw/", sharing.withdraw, name="studio_withdraw"),
    path("export/", sharing.export, name="studio_export"),
    path("text/", sharing.text, name="studio_text"),
    path("delete/", sharing.delete, name="studio_delete"),
    path("versions/<int:number>/", sharing.version, name="studio_version"),
    path("versions/<int:number>/export/", sharing.export, name="studio_export_version"),
    path("versions/<int:number>/publish/", sharing.publish, name="studio_publish"),
    path("<slug:name>/", building.tab, name="studio_tab"),
]

urlpatterns = [
    path("", drafts.home, name="studio"),
    path("import/", drafts.bring_in, name="studio_import"),
    path("format/", drafts.format_reference, name="studio_format"),
    path("format/schema.json", drafts.schema, name="studio_schema"),
    path("<slug:slug>/", include(draft)),
]
