#include "CReviewPage.h"

#include "../embed.h"

#define MARKUP "ReviewPage/review.html"
#define STYLE "ReviewPage/review.css"

// In the order in which they run.
#define EACH_SCRIPT(DO) \
    DO("ReviewPage/model/geometry.js") \
    DO("ReviewPage/model/path.js") \
    DO("ReviewPage/model/timeline.js") \
    DO("ReviewPage/model/keyframes.js") \
    DO("ReviewPage/model/layouts.js") \
    DO("ReviewPage/model/subjects.js") \
    DO("ReviewPage/model/following.js") \
    DO("ReviewPage/model/stage.js") \
    DO("ReviewPage/model/texts.js") \
    DO("ReviewPage/model/cuts.js") \
    DO("ReviewPage/model/slides.js") \
    DO("ReviewPage/model/stops.js") \
    DO("ReviewPage/model/state.js") \
    DO("ReviewPage/model/editor.js") \
    DO("ReviewPage/model/film-editor.js") \
    DO("ReviewPage/model/text-editor.js") \
    DO("ReviewPage/model/navigation.js") \
    DO("ReviewPage/model/saving.js") \
    DO("ReviewPage/media/feed.js") \
    DO("ReviewPage/media/library.js") \
    DO("ReviewPage/media/heat.js") \
    DO("ReviewPage/media/likeness.js") \
    DO("ReviewPage/media/player.js") \
    DO("ReviewPage/views/dom.js") \
    DO("ReviewPage/views/header.js") \
    DO("ReviewPage/views/subject-markers.js") \
    DO("ReviewPage/views/stop-markers.js") \
    DO("ReviewPage/views/source-view.js") \
    DO("ReviewPage/views/lettering.js") \
    DO("ReviewPage/views/safe-zones.js") \
    DO("ReviewPage/views/text-view.js") \
    DO("ReviewPage/views/result-view.js") \
    DO("ReviewPage/views/timeline-painter.js") \
    DO("ReviewPage/views/timeline-view.js") \
    DO("ReviewPage/views/inspector.js") \
    DO("ReviewPage/commands.js") \
    DO("ReviewPage/main.js")

#if !(1 AND_EXISTS(MARKUP) AND_EXISTS(STYLE) EACH_SCRIPT(AND_EXISTS))
#error "A file that is listed here is not in Sources/ReviewPage."
#endif

EMBED(markup, BYTES_OF(MARKUP))
EMBED(style, BYTES_OF(STYLE))
EMBED(script, EACH_SCRIPT(BYTES_OF))

const char *rostrum_review_markup(void) { return markup; }

const char *rostrum_review_style(void) { return style; }

const char *rostrum_review_script(void) { return script; }
