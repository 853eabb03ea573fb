from django.urls import path

from games.views.customs import at_the_desk, at_the_table

ADDS, REMOVES = {"adds": True}, {"adds": False}

game = [
    path("will/", at_the_table.will, name="will"),
    path("whisper/", at_the_table.whisper, name="whisper"),
    path("spectate/", at_the_table.spectate, name="spectate"),
]

dashboard = [
    path("channels/", at_the_desk.channels, name="channels"),
    path("channels/new/", at_the_desk.room, name="open_room"),
    path("channels/<int:number>/", at_the_desk.room, name="change_room"),
    path("informed/add/", at_the_desk.informed, ADDS, name="inform"),
    path("informed/remove/", at_the_desk.informed, REMOVES, name="stop_informing"),
    path("seats/<int:seat>/share/", at_the_desk.partner, ADDS, name="add_partner"),
    path("seats/<int:seat>/unshare/", at_the_desk.partner, REMOVES, name="remove_partner"),
]
