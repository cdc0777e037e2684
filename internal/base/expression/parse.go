package expression

import "strconv"

// The limits of an expression.
const (
	maxDepth = 64
	maxTerms = 20_000
)

type parser struct {
	scanner
	depth, terms int
}

func newParser(source string) *parser {
	p := &parser{scanner: scanner{source: source, rest: source}}
	p.next()
	return p
}

// Parse reads one expression. An error is an [*Error].
func Parse(source string) (Expression, error) {
	p := newParser(source)
	return p.finish(p.binary(0))
}

func (p *parser) finish(e Expression) (Expression, error) {
	if p.token.kind != endToken {
		p.unexpected("the end")
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// binary takes terms that are joined by operators of a higher precedence than above.
func (p *parser) binary(above int) Expression {
	e := p.term()
	for p.token.kind == markToken && operators[p.token.text].precedence > above {
		op, left := operators[p.next().text], e
		right := p.binary(op.precedence)
		e = func(keys Keys) Value { return op.apply(left(keys), right(keys)) }
	}
	return e
}

func (p *parser) term() Expression {
	p.terms++
	p.depth++
	defer func() { p.depth-- }()
	switch {
	case p.depth > maxDepth || p.terms > maxTerms:
		p.failf("it nests more than %d deep, or has more than %d terms", maxDepth, maxTerms)
	case p.token.kind == textToken:
		return constant(text(p.next().text))
	case p.token.kind == wordToken:
		return word(p.next().text)
	case prefixes[p.token.text] != nil:
		apply := prefixes[p.next().text]
		operand := p.term()
		return func(keys Keys) Value { return apply(operand(keys)) }
	case p.accept("("):
		e := p.binary(0)
		p.expect(")")
		return e
	case p.accept("["):
		return listOf(p.items("]"))
	case p.accept("{"):
		if !p.accept("{") {
			return p.members()
		}
		cases := p.items("}")
		p.expect("}")
		return firstDefined(cases)
	default:
		p.unexpected("a value")
	}
	return constant(Value{})
}

func word(name string) Expression {
	if n, err := strconv.ParseFloat(name, 64); err == nil && name[0] <= '9' {
		return constant(number(n))
	}
	switch name {
	case "true", "false":
		return constant(truth(name == "true"))
	case "null":
		return constant(Value{})
	}
	return func(keys Keys) Value { return text(keys(name)) }
}

// each takes parts that have commas between them, and the mark that closes them.
func (p *parser) each(closing string, take func()) {
	for p.err == nil && !p.accept(closing) {
		take()
		if !p.accept(",") {
			p.expect(closing)
			return
		}
	}
}

func (p *parser) items(closing string) (list []Expression) {
	p.each(closing, func() { list = append(list, p.binary(0)) })
	return list
}

func (p *parser) members() Expression {
	members := map[string]Expression{}
	p.each("}", func() {
		if p.token.kind != textToken && p.token.kind != wordToken {
			p.unexpected("a key")
		}
		key := p.next().text
		p.expect(":")
		members[key] = p.binary(0)
	})
	return mapOf(members)
}

func listOf(items []Expression) Expression {
	return func(keys Keys) Value {
		v := Value{Kind: List}
		for _, item := range items {
			v.List = append(v.List, item(keys))
		}
		return v
	}
}

func mapOf(members map[string]Expression) Expression {
	return func(keys Keys) Value {
		v := Value{Kind: Map, Map: map[string]Value{}}
		for key, member := range members {
			v.Map[key] = member(keys)
		}
		return v
	}
}

func firstDefined(cases []Expression) Expression {
	return func(keys Keys) Value {
		for _, c := range cases {
			if v := c(keys); v.Kind != Undefined {
				return v
			}
		}
		return Value{}
	}
}
