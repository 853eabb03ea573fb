{% load static %}// Shows pushes. It handles no fetch and opens no cache, so no private page stays on a device.
"use strict";

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  event.waitUntil(
    self.registration.showNotification(title, {
      body,
      tag,
      renotify: true,
      data: { path },
      icon: "{% static 'icons/app-192.png' %}",
      badge: "{% static 'icons/badge-96.png' %}",
    }),
  );
});

async function visit(path) {
  const address = new URL(path, self.location.origin).href;
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  // Another page is left alone: it may hold a half-written post.
  const open = pages.find((page) => page.url.split("#")[0] === address);
  return open ? open.focus() : self.clients.openWindow(address);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data.path));
});
