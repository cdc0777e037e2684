package fetch

import (
	"crypto/x509"
	"fmt"

	"fio-editor/internal/base/textfile"
)

// maxAuthoritiesBytes is the limit of a file of certificate authorities.
const maxAuthoritiesBytes = 4 << 20

// ReadAuthorities returns the system's certificate authorities together with those in a PEM file.
func ReadAuthorities(file string) (*x509.CertPool, error) {
	data, err := textfile.Read(file, maxAuthoritiesBytes)
	if err != nil {
		return nil, err
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		return nil, fmt.Errorf("the system's certificate authorities: %w", err)
	}
	if !pool.AppendCertsFromPEM(textfile.Text(data)) {
		return nil, fmt.Errorf("%s: it holds no certificate in PEM format", file)
	}
	return pool, nil
}
