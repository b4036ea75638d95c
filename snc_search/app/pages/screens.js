// The address says which screen shows, so that Back and reloading work.
const showScreen = saying(() => {
  const [, kind, name] = location.hash.split("/").map(decodeURIComponent);
  const [id, heading, show] = {
    read: ["reading", "How your files were read", showReading],
    search: ["watching", name, showSearch],
  }[kind] ?? ["start", "snc-search", showStart];
  stopWatching();
  for (const each of ["start", "reading", "watching"]) byId(each).hidden = each !== id;
  byId("to-start").hidden = id === "start";
  document.title = byId("heading").textContent = heading;
  byId("heading").focus();
  return show(name);
});
addEventListener("hashchange", showScreen);
showScreen();
