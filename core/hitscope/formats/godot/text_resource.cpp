#include <hitscope/formats/godot/text_resource.h>

#include <hitscope/base/phrases.h>
#include <hitscope/base/problem.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/io/text.h>

namespace hitscope::godot {
namespace {

const Value& findLastValue(const std::vector<Property>& all, const auto& key) {
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Property& one) {
        return one.key.size() == key.size() && one.key == key;
    });
    return found != all.rend() ? found->value : nullValue();
}

bool isWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           QByteArrayView("_+-.").contains(letter);
}

class ResourceParser {
public:
    explicit ResourceParser(TextResource& file) : file_(file), text_(file.text) {}

    void parse() {
        for (skipSpace(); position_ < text_.size(); skipSpace()) {
            if (peek() == '[')
                readHeading();
            else if (file_.sections.empty())
                fail("this is not a Godot scene or resource: it must begin with [gd_scene or "
                     "[gd_resource");
            else
                readProperty();
            while (peek() == ' ' || peek() == '\t' || peek() == '\r')
                next();
            accept('\n', false);
            Section& section = file_.sections.back();
            section.span.end = position_;
            if (!section.properties.empty())
                section.properties.back().span.end = position_;
        }
    }

private:
    [[noreturn]] void fail(const QString& cause) const {
        throw InputError(file_.path, QString("line %1").arg(line_), cause);
    }

    char peek() const { return position_ < text_.size() ? text_[position_] : '\0'; }

    char next() {
        if (position_ == text_.size())
            fail("the file ends in the middle of a value");
        if (text_[position_] == '\n')
            ++line_;
        return text_[position_++];
    }

    void skipSpace() {
        for (bool inComment = false; position_ < text_.size(); next()) {
            inComment = (inComment || peek() == ';') && peek() != '\n';
            if (!inComment && static_cast<unsigned char>(peek()) > ' ')
                return;
        }
    }

    /// Consumes `letter` if it comes next.
    bool accept(char letter, bool skipsSpace = true) {
        if (skipsSpace)
            skipSpace();
        if (peek() != letter)
            return false;
        next();
        return true;
    }

    [[noreturn]] void failExpecting(const QString& wanted) const {
        if (position_ == text_.size())
            fail("the file ends where " + wanted + " should come");
        const QString excerpt =
            QString::fromUtf8(text_.mid(position_, 20)).section('\n', 0, 0).trimmed();
        fail(wanted + " should come here, not " + inQuotes(excerpt));
    }

    void expect(char letter) {
        if (!accept(letter))
            failExpecting(inQuotes(QChar(letter)));
    }

    QByteArray readToken() {
        skipSpace();
        const qsizetype start = position_;
        while (isWordLetter(peek()))
            ++position_;
        if (position_ == start)
            failExpecting("a name or a value");
        return text_.mid(start, position_ - start);
    }

    QString readQuotedText() {
        QString text;
        QByteArray run;
        for (char letter = next(); letter != '"'; letter = next()) {
            if (letter != '\\') {
                run += letter;
                continue;
            }
            letter = next();
            if (letter == 'u' || letter == 'U') {
                QByteArray digits;
                while (digits.size() < (letter == 'u' ? 4 : 6))
                    digits += next();
                text += QString::fromUtf8(run);
                run.clear();
                text += QChar::fromUcs4(std::min(digits.toUInt(nullptr, 16), 0x10ffffU));
            } else {
                const qsizetype index = QByteArrayView("btnfr").indexOf(letter);
                run += index < 0 ? letter : "\b\t\n\f\r"[index];
            }
        }
        return text + QString::fromUtf8(run);
    }

    void readHeading() {
        checkCount(file_.path, std::ssize(file_.sections) + 1, limits::sceneSections, "section");
        Section& section = file_.sections.emplace_back(Section{.line = line_, .span = {position_}});
        next();
        section.tag = readToken();
        while (!accept(']')) {
            const QString key = readToken();
            expect('=');
            skipSpace();
            const qsizetype begin = position_;
            Value found = readValue(0);
            section.attributes.push_back({key, std::move(found), {begin, position_}});
        }
        const int index = static_cast<int>(file_.sections.size()) - 1;
        if (section.tag == "ext_resource")
            file_.external.insert(section.attribute("id").word(), index);
        else if (section.tag == "sub_resource")
            file_.internal.insert(section.attribute("id").word(), index);
    }

    void readProperty() {
        const qsizetype begin = position_;
        QString key;
        if (accept('"')) {
            key = readQuotedText();
        } else {
            while (position_ < text_.size() && peek() != '=' && peek() != '\n')
                next();
            key = QString::fromUtf8(text_.mid(begin, position_ - begin)).trimmed();
            if (peek() != '=' || key.isEmpty())
                fail(
                    inQuotes(QString::fromUtf8(text_.mid(begin, position_ - begin + 1)).trimmed()) +
                    " is neither a heading nor a property such as scale = Vector2(1, 1)");
        }
        expect('=');
        Value found = readValue(0);
        file_.sections.back().properties.push_back({key, std::move(found), {begin}});
    }

    /// Reads up to `closer`. In Object(…) and dictionaries, colons also separate items.
    void readItems(Value& into, char closer, int depth) {
        while (!accept(closer)) {
            Value item = readValue(depth + 1);
            if (into.kind == Value::Kind::Call && item.kind == Value::Kind::Number) {
                into.numbers.push_back(item.number);
                // A call's numbers have a limit of their own, and do not count as values.
                ++numberCount_;
                checkCount(file_.path, numberCount_, limits::jsonValues, QStringLiteral("number"));
                --valueCount_;
            } else {
                into.items.push_back(std::move(item));
            }
            if (!accept(',') && !accept(':') && peek() != closer)
                failExpecting("a comma or " + inQuotes(QChar(closer)));
        }
    }

    Value readValue(int depth) {
        if (depth > limits::nesting)
            fail(QString("its values are nested deeper than the limit of %1 levels")
                     .arg(limits::nesting));
        ++valueCount_;
        checkCount(file_.path, valueCount_, limits::xmlElements, QStringLiteral("value"));
        skipSpace();
        Value found{.line = line_, .file = &file_};
        // These mark a name or a path.
        if (peek() == '&' || peek() == '^' || peek() == '@')
            next();
        if (accept('"')) {
            found.kind = Value::Kind::Text;
            found.text = readQuotedText();
        } else if (accept('[')) {
            found.kind = Value::Kind::List;
            readItems(found, ']', depth);
        } else if (accept('{')) {
            found.kind = Value::Kind::Dictionary;
            readItems(found, '}', depth);
        } else {
            readWord(found, depth);
        }
        return found;
    }

    void readWord(Value& found, int depth) {
        const QByteArray name = readToken();
        bool isNumber = false;
        found.number = name.toDouble(&isNumber);
        if (isNumber || name == "inf_neg") {
            found.kind = Value::Kind::Number;
        } else if (name == "true" || name == "false") {
            found.kind = Value::Kind::Flag;
            found.number = name == "true" ? 1 : 0;
        } else if (name != "null" && name != "nil") {
            found.kind = Value::Kind::Call;
            found.text = name;
            // A typed array such as Array[int]([1, 2]) is read as the plain list.
            Value types;
            const bool isTyped = accept('[', false);
            if (isTyped)
                readItems(types, ']', depth);
            if (accept('(', false))
                readItems(found, ')', depth);
            else if (depth == 0)
                fail(inQuotes(name) + " is not a value");
            if (isTyped && found.items.size() == 1)
                found = Value(found.items.front());
        }
    }

    TextResource& file_;
    const QByteArray& text_;
    qsizetype position_ = 0;
    int line_ = 1;
    std::int64_t valueCount_ = 0;
    std::int64_t numberCount_ = 0;
};

} // namespace

const Value& nullValue() {
    static const Value none;
    return none;
}

const Value& Value::operator[](const QString& key) const {
    for (std::size_t index = 0; kind == Kind::Dictionary && index + 1 < items.size(); index += 2)
        if (items[index].kind == Kind::Text && items[index].text == key)
            return items[index + 1];
    return nullValue();
}

QString Value::word() const {
    if (kind == Kind::Call) {
        if (!numbers.empty())
            return decimal(numbers.front());
        return items.empty() ? QString() : items.front().text;
    }
    return kind == Kind::Number ? decimal(number) : text;
}

bool Value::flagOr(bool fallback) const {
    if (*this && kind != Kind::Flag && kind != Kind::Number)
        fail("this must be true or false");
    return *this ? number != 0 : fallback;
}

double Value::numberOr(double fallback) const {
    if (*this && (kind != Kind::Number || !(std::abs(number) <= limits::coordinate)))
        fail("this must be a number within ±" + grouped(limits::coordinate));
    return *this ? number : fallback;
}

int Value::integerOr(int fallback, int least, int most) const {
    const double found = numberOr(fallback);
    if (*this && (found < least || found > most))
        fail(QString("%1 is outside the limit of %2 to %3")
                 .arg(decimal(found), grouped(least), grouped(most)));
    return static_cast<int>(found);
}

Vec2 Value::vectorOr(Vec2 fallback) const {
    return *this ? Vec2{requireNumbers(2)[0], numbers[1]} : fallback;
}

const std::vector<double>& Value::requireNumbers(std::size_t count) const {
    if (kind != Kind::Call || numbers.size() != count || !items.empty() ||
        !std::ranges::all_of(numbers,
                             [](double one) { return std::abs(one) <= limits::coordinate; }))
        fail(QString("this must hold %1 numbers within ±%2")
                 .arg(count)
                 .arg(grouped(limits::coordinate)));
    return numbers;
}

std::vector<Vec2> Value::points() const {
    if (*this && numbers.size() % 2 != 0)
        fail("this must be an array of points, with two numbers for each");
    std::vector<Vec2> all;
    if (!*this)
        return all;
    const std::vector<double>& coordinates = requireNumbers(numbers.size());
    for (std::size_t index = 0; index < coordinates.size(); index += 2)
        all.push_back({coordinates[index], coordinates[index + 1]});
    return all;
}

void Value::fail(const QString& cause) const {
    throw InputError(file != nullptr ? file->path : QString(), QString("line %1").arg(line), cause);
}

const Value& Section::attribute(const char* key) const {
    return findLastValue(attributes, QLatin1String(key));
}

const Value& Section::operator[](const char* key) const {
    return findLastValue(properties, QLatin1String(key));
}

const Value& Section::operator[](const QString& key) const {
    return findLastValue(properties, key);
}

std::unique_ptr<const TextResource> parseTextResource(const QByteArray& bytes,
                                                      const QString& path) {
    auto file = std::make_unique<TextResource>(TextResource{path, toUtf8(bytes, u'['), bytes});
    ResourceParser(*file).parse();
    if (file->sections.empty() || !file->sections.front().tag.startsWith("gd_"))
        throw InputError(path, "line 1",
                         bytes.isEmpty() ? "the file is empty"
                                         : "this is not a Godot scene or resource");
    const int format = file->sections.front().attribute("format").integerOr(2, 0, 1000);
    if (format < 2 || format > 4)
        throw InputError(
            path, QString("line %1").arg(file->sections.front().line),
            QString("it has format %1; Godot 3 writes 2, and Godot 4 writes 3 or 4").arg(format));
    file->godot = format == 2 ? 3 : 4;
    return file;
}

} // namespace hitscope::godot
