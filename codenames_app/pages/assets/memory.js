// Streamlit adds to the history whenever a page writes its address, so Back would not leave it.
history.pushPage ??= history.pushState;
history.pushState = (state, title, url) => {
  const samePage = new URL(url, location).pathname === location.pathname;
  history[samePage ? "replaceState" : "pushPage"](state, title, url);
};

// Keeps a token for this tab, since a page's address is dropped when another page is opened.
export default function ({ data: { name, token, otherwise }, setStateValue }) {
  const kept = sessionStorage.getItem(name) || otherwise;
  if (token !== null) sessionStorage.setItem(name, token);
  else if (kept !== null) setStateValue("token", kept);
}
