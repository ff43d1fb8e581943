#ifndef CREVIEWPAGE_H
#define CREVIEWPAGE_H

// The files in Sources/ReviewPage, built in as UTF-8 strings so that a copied `rostrum` can still write the page.

/// The HTML, with `{{style}}`, `{{track}}`, `{{media}}` and `{{script}}` where the other parts go.
const char *_Nonnull rostrum_review_markup(void);

/// The style sheet.
const char *_Nonnull rostrum_review_style(void);

/// Every script, joined in the order in which they run.
const char *_Nonnull rostrum_review_script(void);

#endif
