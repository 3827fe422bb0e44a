package fastchess

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/config/suggest"
)

// An option reads the words that follow it, and a value reads one of them.
type (
	option func(words []string) error
	value  func(text string) error
	// keys holds what an option's KEY=VALUE words may be.
	keys map[string]value
)

// bare is an option without words.
func bare(act func()) option {
	return func(words []string) error {
		if len(words) > 0 {
			return fmt.Errorf("it takes no value, but %q follows", words[0])
		}
		act()
		return nil
	}
}

// one is an option with one word.
func one(read value) option {
	return func(words []string) error {
		if len(words) != 1 {
			return fmt.Errorf("it takes one value, but %d follow", len(words))
		}
		return read(words[0])
	}
}

func (k keys) read(words []string) error {
	for _, word := range words {
		key, text, _ := strings.Cut(word, "=")
		read, known := k[key]
		if !known {
			return fmt.Errorf("unknown setting %q%s", key, suggest.Hint(key, slices.Sorted(maps.Keys(k))))
		}
		if text == "" {
			return fmt.Errorf("%s needs a value, as in %[1]s=VALUE", key)
		}
		if err := read(text); err != nil {
			return fmt.Errorf("%s: %w", word, err)
		}
	}
	return nil
}

// number is a whole number that is at least least.
func number(least int, use func(int)) value {
	return func(text string) error {
		n, err := whole(text, least)
		if err == nil {
			use(n)
		}
		return err
	}
}

// choice is one of the words in acts. Any other is refused.
func choice(acts map[string]func()) value {
	return func(text string) error {
		act, known := acts[text]
		if !known {
			return fmt.Errorf("%q is not supported (there are: %s)",
				text, strings.Join(slices.Sorted(maps.Keys(acts)), ", "))
		}
		if act != nil {
			act()
		}
		return nil
	}
}

// only is a choice among words that all say what is done here anyway.
func only(words ...string) value {
	acts := map[string]func(){}
	for _, word := range words {
		acts[word] = nil
	}
	return choice(acts)
}

func boolean(use func(bool)) value {
	return choice(map[string]func(){"true": func() { use(true) }, "false": func() { use(false) }})
}

func refused(reason string) value {
	return func(string) error { return errors.New("it is not supported: " + reason) }
}

// splitWords cuts at spaces, other than those within single or double quotes.
func splitWords(text string) (words []string) {
	var quote rune
	for _, word := range strings.FieldsFunc(text, func(r rune) bool {
		if r == quote {
			quote = 0
		} else if quote == 0 && (r == '"' || r == '\'') {
			quote = r
		}
		return quote == 0 && r == ' '
	}) {
		if at := strings.IndexAny(word, `"'`); at >= 0 && at < len(word)-1 && word[at] == word[len(word)-1] {
			word = word[:at] + word[at+1:len(word)-1]
		}
		words = append(words, word)
	}
	return words
}
