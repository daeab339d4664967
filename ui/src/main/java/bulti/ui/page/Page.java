package bulti.ui.page;

import j2html.tags.DomContent;

/** One view, before it is put in a frame. Its path begins with the name of its tab. */
record Page(String path, String title, DomContent content) {}
