#pragma once

#include <QString>

namespace hitscope::test {

/// The text of a page once it has loaded in Chromium, which keeps its profile beside the page.
QByteArray loadInChromium(const QString& chromium, const QString& page);

} // namespace hitscope::test
