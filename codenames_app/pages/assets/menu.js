// Up to this width Streamlit lays the menu over the page.
const NARROW = matchMedia("(max-width: 768px)");
const COLLAPSE = ".stSidebar[data-collapsed=false] [data-testid=stSidebarCollapseButton] button";

// Closes the menu once a page is chosen. Streamlit does so only if the browser calls itself a phone.
export default function ({ data: { hasLeftFirstPage } }) {
  const close = () => {
    window.menuHasClosed = true;
    if (NARROW.matches) document.querySelector(COLLAPSE)?.click();
  };
  document.body.onclick = ({ target }) => {
    if (target.closest("[data-testid=stSidebarNavLink]")) close();
  };
  // The menu is there before this script is, so on a slow phone the first choice can be missed.
  if (hasLeftFirstPage && !window.menuHasClosed) close();
}
