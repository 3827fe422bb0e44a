package export

import (
	"fmt"
	"slices"
	"strings"
)

// keywords are the words that C, C++, Rust or Go reserve, or commonly define as macros.
var keywords = strings.Fields(`
	abstract alignas alignof and and_eq as asm async auto await become bitand bitor bool box break case catch chan
	char char8_t char16_t char32_t class co_await co_return co_yield compl complex concept const const_cast
	consteval constexpr constinit continue crate decltype default defer delete do double dyn dynamic_cast else enum
	errno explicit export extern fallthrough false far final float fn for friend func gen go goto i386 if impl
	import in inline int int32_t interface let linux long loop macro map match mod move mut mutable namespace near
	new noexcept not not_eq nullptr operator or or_eq override package priv private protected pub public range ref
	register reinterpret_cast requires restrict return select self short signed sizeof small static static_assert
	static_cast stderr stdin stdout struct super switch template this thread_local throw trait true try type typedef
	typeid typename typeof typeof_unqual union unix unsafe unsigned unsized use using var virtual void volatile
	wchar_t where while xor xor_eq yield`)

// identifier keeps a text's ASCII letters and digits, as lower-case words joined
// by underscores. The prefix goes before a result that does not start with a letter.
func identifier(text, prefix string) string {
	between := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	words := strings.FieldsFunc(strings.ToLower(text), between)
	if len(words) == 0 || words[0][0] <= '9' {
		words = slices.Insert(words, 0, prefix)
	}
	return strings.Join(words, "_")
}

func camel(name string) string {
	var joined strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		if word != "" {
			joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return joined.String()
}

// namer hands out identifiers that differ in every language's spelling.
type namer map[string]bool

func newNamer() namer { return make(namer) }

func (taken namer) name(text, prefix string) string {
	base := identifier(text, prefix)
	name := base
	for n := 2; taken[camel(name)]; n++ {
		name = fmt.Sprint(base, "_", n)
	}
	taken[camel(name)] = true
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}
