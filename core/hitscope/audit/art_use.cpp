#include <hitscope/audit/art_use.h>

#include <hitscope/formats/name_words.h>

#include <ranges>

namespace hitscope {

ArtUse useByNames(const QStringList& names) {
    static const std::array<std::pair<ArtUse, QRegularExpression>, 3> hints{{
        {ArtUse::Scenery,
         anyOfWords("back ?(drop|ground)s?|bg|parallax|wallpapers?|sky(box)?|screenshots?|thumbnails?|logos?|"
                    "icons?|editor|fonts?|g?ui|hud|menus?|cursors?|portraits?|normal ?maps?")},
        {ArtUse::Effect,
         anyOfWords("spark(le)?s?|particles?|explo(sions?|de)|v?fx|effects?|smoke|dust|rain|splash(es)?|"
                    "debris|glows?|flares?|light ?maps?|shadows?|fog")},
        {ArtUse::Tile, anyOfWords("tiles?|tile ?(set|map|sheet)s?|floors?|terrain")},
    }};
    for (const QString& name : names | std::views::reverse) {
        const QString words = wordsOf(name);
        for (const auto& [use, hint] : hints)
            if (words.contains(hint))
                return use;
    }
    return ArtUse::Sprite;
}

bool isMeantToBeEmpty(const QString& name) {
    static const QRegularExpression hint =
        anyOfWords("blank|empty|transparent|invisible|none|null|nothing|spacer|dummy");
    return wordsOf(name).contains(hint);
}

bool isMeantToMove(const QString& animation) {
    static const QRegularExpression hint =
        anyOfWords("(jump|hop|bounc|fall|shak|hurt|knock|recoil|dash|dodg|lung)\\w*|hit|die|dying|death");
    return wordsOf(animation).contains(hint);
}

} // namespace hitscope
