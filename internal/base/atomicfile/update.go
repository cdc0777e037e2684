package atomicfile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"os"
)

var errSame = errors.New("the content is the same")

// Update is [Write], but leaves a file alone, with its time, if it has that content already.
func Update(file string, write func(io.Writer) error) (changed bool, err error) {
	err = Write(file, func(w io.Writer) error {
		sum := sha256.New()
		if err := write(io.MultiWriter(w, sum)); err != nil {
			return err
		}
		if bytes.Equal(sum.Sum(nil), digest(file)) {
			return errSame
		}
		return nil
	})
	if errors.Is(err, errSame) {
		return false, nil
	}
	return err == nil, err
}

// digest returns nil for a file that cannot be read, which then counts as different.
func digest(file string) []byte {
	f, err := os.Open(file)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return nil
	}
	return sum.Sum(nil)
}
