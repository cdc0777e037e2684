// Package external runs the programs that a project's commands name. No shell
// is involved: a step is a list of words, and each word is one argument.
package external

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Split cuts a line into words at spaces. Within double quotes spaces are kept,
// and two quotes stand for one. No other character is special.
func Split(line string) (words []string, err error) {
	var word strings.Builder
	quoted, begun := false, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quoted && strings.HasPrefix(line[i:], `""`):
			word.WriteByte(c)
			i++
		case c == '"':
			quoted, begun = !quoted, true
		case quoted || !strings.ContainsRune(spaces, rune(c)):
			word.WriteByte(c)
			begun = true
		case begun:
			words, begun = append(words, word.String()), false
			word.Reset()
		}
	}
	if quoted {
		return nil, errors.New("a quote is not closed")
	}
	if begun {
		words = append(words, word.String())
	}
	return words, nil
}

const spaces = " \t\r\n"

// Join is the inverse of [Split].
func Join(words []string) string {
	return joined(words, func(word string) string {
		if word == "" || strings.ContainsAny(word, spaces+`"`) {
			return `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
		}
		return word
	})
}

// Show is [Join] for reading: characters that cannot be seen are spelled out.
func Show(words []string) string {
	return joined(words, func(word string) string {
		if strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsPrint(r) }) {
			return strconv.QuoteToASCII(word)
		}
		return Join([]string{word})
	})
}

func joined(words []string, spell func(string) string) string {
	spelled := make([]string, len(words))
	for i, word := range words {
		spelled[i] = spell(word)
	}
	return strings.Join(spelled, " ")
}

// Expand replaces each ${name} in a word by what value gives for it, which is
// not expanded again. $${ stands for ${ itself.
func Expand(word string, value func(name string) (string, error)) (string, error) {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(word, "${")
		out.WriteString(before)
		if !found {
			return out.String(), nil
		}
		if strings.HasSuffix(before, "$") {
			out.WriteByte('{')
			word = rest
			continue
		}
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return "", fmt.Errorf("${%.40s lacks its }", rest)
		}
		text, err := value(name)
		if err != nil {
			return "", err
		}
		out.WriteString(text)
		word = after
	}
}
