#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include <stdlib.h>
#include <string.h>

#include "text.h"

struct TextFont {
    /// Owns the family and the letters.
    FcPattern *match;
    FcChar8 *family;
    FcCharSet *letters;
    double ascent, descent;
};

static FcPattern *best_match(const char *families, bool bold, uint32_t letter) {
    FcPattern *wanted = FcPatternCreate(), *match = NULL;
    FcCharSet *letters = FcCharSetCreate();
    char *names = strdup(families), *rest = NULL;
    if (wanted && letters && names) {
        for (char *name = strtok_r(names, "\n", &rest); name; name = strtok_r(NULL, "\n", &rest)) {
            FcPatternAddString(wanted, FC_FAMILY, (const FcChar8 *)name);
        }
        FcCharSetAddChar(letters, letter);
        FcPatternAddCharSet(wanted, FC_CHARSET, letters);
        FcPatternAddInteger(wanted, FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
        // libass draws only outlines.
        FcPatternAddBool(wanted, FC_SCALABLE, FcTrue);
        FcPatternAddBool(wanted, FC_COLOR, FcFalse);
        FcConfigSubstitute(NULL, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        FcResult result;
        match = FcFontMatch(NULL, wanted, &result);
    }
    free(names);
    if (letters) FcCharSetDestroy(letters);
    if (wanted) FcPatternDestroy(wanted);
    return match;
}

/// Reads the measures that libass goes by: those for Windows, where the font has them.
static bool measure(TextFont *font) {
    FcChar8 *path;
    int index = 0;
    FT_Library library;
    FT_Face face;
    FcPatternGetInteger(font->match, FC_INDEX, 0, &index);
    if (FcPatternGetString(font->match, FC_FILE, 0, &path) != FcResultMatch || FT_Init_FreeType(&library)) return false;
    if (!FT_New_Face(library, (const char *)path, index, &face) && FT_IS_SCALABLE(face) && face->units_per_EM > 0) {
        const TT_OS2 *table = FT_Get_Sfnt_Table(face, FT_SFNT_OS2);
        const bool is_stated = table && (short)table->usWinAscent + (short)table->usWinDescent != 0;
        font->ascent = (is_stated ? (short)table->usWinAscent : face->ascender) / (double)face->units_per_EM;
        font->descent = (is_stated ? (short)table->usWinDescent : -face->descender) / (double)face->units_per_EM;
    }
    FT_Done_FreeType(library);
    return font->ascent + font->descent > 0;
}

TextFont *text_font_find(const char *families, bool bold, uint32_t letter) {
    TextFont *font = calloc(1, sizeof *font);
    if (!font) return NULL;
    font->match = best_match(families, bold, letter);
    if (font->match && FcPatternGetString(font->match, FC_FAMILY, 0, &font->family) == FcResultMatch &&
        FcPatternGetCharSet(font->match, FC_CHARSET, 0, &font->letters) == FcResultMatch &&
        text_font_has(font, letter) && measure(font)) {
        return font;
    }
    text_font_free(font);
    return NULL;
}

void text_font_free(TextFont *font) {
    if (font->match) FcPatternDestroy(font->match);
    free(font);
}

const char *text_font_family(const TextFont *font) { return (const char *)font->family; }

bool text_font_has(const TextFont *font, uint32_t letter) { return FcCharSetHasChar(font->letters, letter); }

double text_font_ascent(const TextFont *font) { return font->ascent; }

double text_font_descent(const TextFont *font) { return font->descent; }
