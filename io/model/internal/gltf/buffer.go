package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"fio-editor/document"
)

// resolve returns what a data URI holds, or else the file that a URI names.
func (r *reader) resolve(uri string) (data []byte, file document.Path, err error) {
	const scheme = "data:"
	if len(uri) < len(scheme) || !strings.EqualFold(uri[:len(scheme)], scheme) {
		file, err = r.files.Beside(r.file, unescaped(uri))
		return nil, file, err
	}
	kind, content, _ := strings.Cut(uri, ",")
	content = unescaped(content)
	if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
		return []byte(content), "", nil
	}
	data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "=\r\n"))
	if err != nil {
		return nil, "", fmt.Errorf("its data URI is damaged: %w", err)
	}
	return data, "", nil
}

// unescaped leaves a name as it is if its exporter did not escape it, as in 100%.png.
func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func (r *reader) buffer(i int) ([]byte, error) {
	return open(r.openBuffers, r.buffers, "buffers", i, func(b *buffer) (data []byte, err error) {
		var file document.Path
		switch {
		case b.length > maxBytes-r.byteCount:
			err = fmt.Errorf("the buffers take more than %d MiB", maxBytes>>20)
		case b.uri != "":
			data, file, err = r.resolve(b.uri)
			if file != "" {
				data, err = r.files.Read(file)
			}
		case i == 0 && r.packed != nil:
			data = r.packed
		default:
			err = errors.New("it has no uri")
		}
		if err == nil && len(data) < b.length {
			err = fmt.Errorf("it has %d of its %d bytes", len(data), b.length)
		}
		if err != nil {
			return nil, err
		}
		r.byteCount += len(data)
		return data[:b.length], nil
	})
}

func (r *reader) view(i int) (data []byte, stride int, err error) {
	v, err := item(r.views, "bufferViews", i)
	if err == nil {
		data, err = r.buffer(v.buffer)
	}
	if err != nil {
		return nil, 0, err
	}
	if v.offset > len(data) || v.length > len(data)-v.offset {
		return nil, 0, fmt.Errorf("bufferViews[%d] reaches past the end of its buffer", i)
	}
	return data[v.offset:][:v.length], v.stride, nil
}
