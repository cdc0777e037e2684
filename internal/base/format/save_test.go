package format

import (
	"io"
	"testing"
)

func TestAFileIsWrittenUpToTheSizeThatCanBeRead(t *testing.T) {
	w := &countingWriter{to: io.Discard, written: MaxFileSize - 2}
	if n, err := w.Write([]byte("ab")); n != 2 || err != nil {
		t.Fatalf("the last bytes that fit gave %d, %v", n, err)
	}
	if n, err := w.Write([]byte("c")); n != 0 || err == nil {
		t.Fatalf("one byte more gave %d, %v", n, err)
	}
}
