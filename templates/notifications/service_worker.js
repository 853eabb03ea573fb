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
      icon: "{{ icon }}",
      badge: "{% static 'icons/badge-96.png' %}",
    }),
  );
});

// A browser may replace its subscription, or lose it, while no page of the site is open.
async function renew({ oldSubscription, newSubscription }) {
  const options = { userVisibleOnly: true, applicationServerKey: "{{ push_key }}" };
  const fresh = (newSubscription ?? (await self.registration.pushManager.subscribe(options))).toJSON();
  const old = oldSubscription?.toJSON();
  const body = new URLSearchParams({
    address: fresh.endpoint,
    public_key: fresh.keys.p256dh,
    auth_secret: fresh.keys.auth,
    old_address: old?.endpoint ?? "",
    old_auth_secret: old?.keys?.auth ?? "",
  });
  await fetch("{% url 'renew_device' %}", { method: "POST", body, headers: { "X-Requested-With": "service-worker" } });
}

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));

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
