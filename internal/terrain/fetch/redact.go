package fetch

import (
	"regexp"
	"strings"
)

var userInfo = regexp.MustCompile(`^([^/]*//)[^/]*@`)

// Redact returns a template of URLs, valid or not, as a message may show it: with no
// user or password, and with only those values of its query that hold a {mark}.
func Redact(template string) string {
	template, _, _ = strings.Cut(template, "#")
	address, query, hasQuery := strings.Cut(template, "?")
	address = userInfo.ReplaceAllString(address, "$1")
	if !hasQuery {
		return address
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		if !strings.Contains(pair, "{") {
			pairs[i] = pair[:strings.IndexByte(pair, '=')+1] + "***"
		}
	}
	return address + "?" + strings.Join(pairs, "&")
}
