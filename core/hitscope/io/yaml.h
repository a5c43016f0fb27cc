#pragma once

#include <hitscope/io/json_field.h>

namespace hitscope {

/// The first document, as a tree whose objects give their lines as those made of XML do. A plain
/// scalar that spells a number is one, unless its key is among `textKeys`. Throws InputError with
/// the line.
JsonFile parseYaml(const QByteArray& bytes, const QString& path,
                   const std::set<std::string>& textKeys);

} // namespace hitscope
