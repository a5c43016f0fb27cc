#include <hitscope/formats/godot/text_resource.h>

#include <hitscope/base/phrases.h>
#include <hitscope/base/problem.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/io/text.h>

namespace hitscope::godot {
namespace {

const Value& valueAmong(const std::vector<Property>& all, const QString& key) {
    const auto found = std::ranges::find(all.rbegin(), all.rend(), key, &Property::key);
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
        while (skipSpace(), at_ < text_.size()) {
            if (peek() == '[')
                readHeading();
            else if (file_.sections.empty())
                fail("this is not a Godot scene or resource: it must begin with [gd_scene or "
                     "[gd_resource");
            else
                readProperty();
            while (peek() == ' ' || peek() == '\t' || peek() == '\r')
                next();
            takes('\n', false);
            Section& section = file_.sections.back();
            section.span.end = at_;
            if (!section.properties.empty())
                section.properties.back().span.end = at_;
        }
    }

private:
    [[noreturn]] void fail(const QString& cause) const {
        throw InputError(file_.path, QString("line %1").arg(line_), cause);
    }

    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    char next() {
        if (at_ == text_.size())
            fail("the file ends in the middle of a value");
        line_ += text_[at_] == '\n' ? 1 : 0;
        return text_[at_++];
    }

    void skipSpace() {
        for (bool inComment = false; at_ < text_.size(); next()) {
            inComment = (inComment || peek() == ';') && peek() != '\n';
            if (!inComment && static_cast<unsigned char>(peek()) > ' ')
                return;
        }
    }

    bool takes(char letter, bool skips = true) {
        if (skips)
            skipSpace();
        return peek() == letter && next() == letter;
    }

    [[noreturn]] void failFor(const QString& wanted) const {
        fail(at_ == text_.size()
                 ? "the file ends where " + wanted + " should come"
                 : wanted + " should come here, not " +
                       inQuotes(
                           QString::fromUtf8(text_.mid(at_, 20)).section('\n', 0, 0).trimmed()));
    }

    void expect(char letter) {
        if (!takes(letter))
            failFor(inQuotes(QChar(letter)));
    }

    QByteArray word() {
        skipSpace();
        const qsizetype start = at_;
        while (isWordLetter(peek()))
            ++at_;
        if (at_ == start)
            failFor("a name or a value");
        return text_.mid(start, at_ - start);
    }

    QString quoted() {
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
                text += QString::fromUtf8(std::exchange(run, {}));
                text += QChar::fromUcs4(std::min(digits.toUInt(nullptr, 16), 0x10ffffU));
            } else {
                const qsizetype index = QByteArrayView("btnfr").indexOf(letter);
                run += index < 0 ? letter : "\b\t\n\f\r"[index];
            }
        }
        return text + QString::fromUtf8(run);
    }

    void readHeading() {
        checkCount(file_.path, std::ssize(file_.sections) + 1, 4 * limits::sceneNodes, "section");
        Section& section = file_.sections.emplace_back(Section{.line = line_, .span = {at_}});
        next();
        section.tag = word();
        while (!takes(']')) {
            const QString key = word();
            expect('=');
            skipSpace();
            const qsizetype begin = at_;
            Value found = value(0);
            section.attributes.push_back({key, std::move(found), {begin, at_}});
        }
        if (section.tag == "ext_resource" || section.tag == "sub_resource")
            (section.tag == "ext_resource" ? file_.external : file_.internal)
                .insert(section.attribute("id").word(),
                        static_cast<int>(file_.sections.size()) - 1);
    }

    void readProperty() {
        const qsizetype begin = at_;
        QString key;
        if (takes('"')) {
            key = quoted();
        } else {
            while (at_ < text_.size() && peek() != '=' && peek() != '\n')
                next();
            key = QString::fromUtf8(text_.mid(begin, at_ - begin)).trimmed();
            if (peek() != '=' || key.isEmpty())
                fail(inQuotes(QString::fromUtf8(text_.mid(begin, at_ - begin + 1)).trimmed()) +
                     " is neither a heading nor a property such as scale = Vector2(1, 1)");
        }
        expect('=');
        Value found = value(0);
        file_.sections.back().properties.push_back({key, std::move(found), {begin}});
    }

    /// Up to `closer`. Object(…) and dictionaries have colons among their commas.
    void readItems(Value& into, char closer, int depth) {
        while (!takes(closer)) {
            Value item = value(depth + 1);
            if (into.kind == Value::Kind::Call && item.kind == Value::Kind::Number) {
                into.numbers.push_back(item.number);
                checkCount(file_.path, ++numbers_, limits::jsonValues, "number");
                --values_;
            } else {
                into.items.push_back(std::move(item));
            }
            if (!takes(',') && !takes(':') && peek() != closer)
                failFor("a comma or " + inQuotes(QChar(closer)));
        }
    }

    Value value(int depth) {
        if (depth > limits::nesting)
            fail(QString("its values are nested deeper than the limit of %1 levels")
                     .arg(limits::nesting));
        checkCount(file_.path, ++values_, limits::xmlElements, "value");
        skipSpace();
        Value found{.line = line_, .file = &file_};
        // These mark a name or a path.
        if (peek() == '&' || peek() == '^' || peek() == '@')
            next();
        if (takes('"')) {
            found.kind = Value::Kind::Text;
            found.text = quoted();
        } else if (const bool isList = takes('['); isList || takes('{')) {
            found.kind = isList ? Value::Kind::List : Value::Kind::Dictionary;
            readItems(found, isList ? ']' : '}', depth);
        } else {
            readWord(found, depth);
        }
        return found;
    }

    void readWord(Value& found, int depth) {
        const QByteArray name = word();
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
            // Array[int]([1, 2]) is its list.
            Value types;
            const bool isTyped = takes('[', false);
            if (isTyped)
                readItems(types, ']', depth);
            if (takes('(', false))
                readItems(found, ')', depth);
            else if (depth == 0)
                fail(inQuotes(name) + " is no value");
            if (isTyped && found.items.size() == 1)
                found = Value(found.items.front());
        }
    }

    TextResource& file_;
    const QByteArray& text_;
    qsizetype at_ = 0;
    int line_ = 1;
    std::int64_t values_ = 0;
    std::int64_t numbers_ = 0;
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
    if (kind == Kind::Call)
        return !numbers.empty() ? decimal(numbers.front())
               : !items.empty() ? items.front().text
                                : QString();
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
    return *this ? Vec2{numbersOf(2)[0], numbers[1]} : fallback;
}

const std::vector<double>& Value::numbersOf(std::size_t count) const {
    if (kind != Kind::Call || numbers.size() != count || !items.empty() ||
        !std::ranges::all_of(numbers,
                             [](double one) { return std::abs(one) <= limits::coordinate; }))
        fail(QString("this must hold %1 numbers within ±%2")
                 .arg(count)
                 .arg(grouped(limits::coordinate)));
    return numbers;
}

void Value::fail(const QString& cause) const {
    throw InputError(file != nullptr ? file->path : QString(), QString("line %1").arg(line), cause);
}

const Value& Section::attribute(const QString& key) const {
    return valueAmong(attributes, key);
}

const Value& Section::operator[](const QString& key) const {
    return valueAmong(properties, key);
}

std::unique_ptr<const TextResource> parseTextResource(const QByteArray& bytes,
                                                      const QString& path) {
    auto file = std::make_unique<TextResource>(TextResource{path, toUtf8(bytes, u'[')});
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
