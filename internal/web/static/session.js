// A session lives in a folder that only this port may know. Remembering it here, where no
// other port can read it, lets bookmarks and links open without asking for the token again.
// Every page works without this script.
const { folder, next } = document.currentScript.dataset;
const known = localStorage.getItem("folder");
if (folder) {
  localStorage.setItem("folder", folder);
} else if (known && !location.pathname.startsWith(known)) {
  location.replace(location.origin + known + next + location.hash);
} else {
  localStorage.removeItem("folder");
}
