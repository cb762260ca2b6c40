package flags

import (
	"crypto/tls"
	"errors"

	"github.com/palestra-arena/palestra/internal/trust"
)

// Certificate has the flags that give a service its TLS certificate.
type Certificate struct {
	TLSCert string `name:"tls-cert" placeholder:"FILE" help:"Serve TLS with this certificate, in PEM."`
	TLSKey  string `name:"tls-key" placeholder:"FILE" help:"The certificate's key, in PEM."`
}

// TLS returns nil if there is no certificate.
func (f Certificate) TLS() (*tls.Config, error) {
	switch {
	case f.TLSCert == "" && f.TLSKey == "":
		return nil, nil
	case f.TLSCert == "" || f.TLSKey == "":
		return nil, errors.New("--tls-cert and --tls-key go together")
	}
	return trust.Serving(f.TLSCert, f.TLSKey)
}
