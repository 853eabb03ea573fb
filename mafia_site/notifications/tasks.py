from mafia_site import outbox
from mafia_site.notifications import delivery

outbox.handler("notice")(delivery.address)
outbox.handler("letter", slow=True)(delivery.deliver)
