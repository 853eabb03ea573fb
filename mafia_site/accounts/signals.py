"""How other apps hear of accounts. Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

# `user`, and `issued_by`: the administrator, or None for a link made on the command line.
recovery_link_used = Signal()

# `user`
member_banned = Signal()
