// Package check_test checks the files of deploy/. Run it with .ci/check-deploy.
package check_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apps "k8s.io/api/apps/v1"
	core "k8s.io/api/core/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// workload is what a Deployment and a StatefulSet have in common.
type workload struct {
	selector *meta.LabelSelector
	pod      core.PodTemplateSpec
	claims   []core.PersistentVolumeClaim
}

// manifests decodes all that the kustomization lists, and refuses any unknown field.
func manifests(t *testing.T) (workloads []workload, services []core.Service) {
	var kustomization struct{ Resources []string }
	if err := yaml.Unmarshal([]byte(read(t, "../kubernetes/kustomization.yaml")), &kustomization); err != nil {
		t.Fatal(err)
	}
	if files, _ := filepath.Glob("../kubernetes/*.yaml"); len(files) != len(kustomization.Resources)+1 {
		t.Errorf("the kustomization lists %v, of %v", kustomization.Resources, files)
	}
	for _, file := range kustomization.Resources {
		for document := range strings.SplitSeq(read(t, "../kubernetes/"+file), "\n---\n") {
			decode := func(into any) {
				if err := yaml.UnmarshalStrict([]byte(document), into); err != nil {
					t.Fatalf("%s: %v", file, err)
				}
			}
			var kind meta.TypeMeta
			_ = yaml.Unmarshal([]byte(document), &kind)
			switch kind.APIVersion + " " + kind.Kind {
			case "v1 Namespace":
				decode(new(core.Namespace))
			case "v1 Service":
				services = append(services, core.Service{})
				decode(&services[len(services)-1])
			case "apps/v1 Deployment":
				var d apps.Deployment
				decode(&d)
				workloads = append(workloads, workload{d.Spec.Selector, d.Spec.Template, nil})
			case "apps/v1 StatefulSet":
				var s apps.StatefulSet
				decode(&s)
				workloads = append(workloads, workload{s.Spec.Selector, s.Spec.Template, s.Spec.VolumeClaimTemplates})
			default:
				t.Fatalf("%s has a %+v", file, kind)
			}
		}
	}
	return workloads, services
}

func TestPodsAreWhole(t *testing.T) {
	workloads, _ := manifests(t)
	for _, w := range workloads {
		c := w.pod.Spec.Containers[0]
		if !maps.Equal(w.selector.MatchLabels, w.pod.Labels) {
			t.Errorf("%s does not select its own pods", c.Name)
		}
		if c.Resources.Limits.Memory().IsZero() || c.Resources.Requests.Cpu().IsZero() ||
			c.StartupProbe == nil && c.ReadinessProbe == nil {
			t.Errorf("%s lacks a limit, a request or a probe", c.Name)
		}
		for _, mount := range c.VolumeMounts {
			if !slices.ContainsFunc(w.pod.Spec.Volumes, func(v core.Volume) bool { return v.Name == mount.Name }) &&
				!slices.ContainsFunc(
					w.claims,
					func(v core.PersistentVolumeClaim) bool { return v.Name == mount.Name },
				) {
				t.Errorf("%s mounts %s, which is no volume", c.Name, mount.Name)
			}
		}
	}
}

func TestServicesReachTheirPods(t *testing.T) {
	workloads, services := manifests(t)
	for _, s := range services {
		i := slices.IndexFunc(workloads, func(w workload) bool { return maps.Equal(s.Spec.Selector, w.pod.Labels) })
		if i < 0 {
			t.Fatalf("%s selects no pod", s.Name)
		}
		for _, port := range s.Spec.Ports {
			if !slices.ContainsFunc(
				workloads[i].pod.Spec.Containers[0].Ports,
				func(p core.ContainerPort) bool { return p.ContainerPort == port.Port },
			) {
				t.Errorf("%s offers port %d, which its pod does not", s.Name, port.Port)
			}
		}
	}
}
