package pages_test

import (
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// nginxFrame runs nginx as one process that keeps all its files in its own folder.
const nginxFrame = `daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include palestra.conf;
}
`

// proxy has the addresses of an nginx, and the path of its certificate.
type proxy struct{ pages, grpc, certificate string }

// startNginx puts nginx in front of a server. Its set-up is the one in the docs, with other addresses and paths.
func startNginx(t *testing.T, s *server) proxy {
	program := need.Program(t, "nginx")
	folder := t.TempDir()
	p := proxy{pages: freeAddress(), grpc: freeAddress(), certificate: filepath.Join(folder, "cert.pem")}

	docs := must(os.ReadFile(filepath.Join(built.Root(), "docs", "operator", "operations.md")))
	setUp := strings.NewReplacer(
		"listen 443", "listen "+p.pages, "listen 8443", "listen "+p.grpc,
		"127.0.0.1:7400", s.Addresses.GRPC, "127.0.0.1:7401", s.Addresses.Web,
		"/etc/palestra", folder,
	).Replace(string(regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(docs)[1]))
	for _, listen := range regexp.MustCompile(`listen \S+`).FindAllString(setUp, -1) {
		if !strings.HasPrefix(listen, "listen 127.0.0.1:") {
			t.Fatalf("the test does not know what to put in place of %q", listen)
		}
	}
	certificate, key := loopbackCertificate()
	files{"nginx.conf": nginxFrame, "palestra.conf": setUp, "cert.pem": certificate, "key.pem": key}.write(folder)

	nginx := built.Start(
		t,
		exec.Command(program, "-p", folder, "-c", filepath.Join(folder, "nginx.conf"), "-e", "stderr"),
	)
	built.Eventually(t, "nginx to listen", func() bool {
		if nginx.Exited() {
			t.Fatal("nginx has ended")
		}
		_, err := os.Stat(filepath.Join(folder, "nginx.pid")) // It writes this once it has its ports.
		return err == nil
	})
	return p
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

// loopbackCertificate returns the standard library's test certificate for 127.0.0.1, and its key, in PEM.
func loopbackCertificate() (certificate, key string) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	pair := server.TLS.Certificates[0]
	encode := func(kind string, data []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}))
	}
	return encode(
			"CERTIFICATE",
			pair.Certificate[0],
		), encode(
			"PRIVATE KEY",
			must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey)),
		)
}
