apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: palestra
resources: [namespace.yaml, referee.yaml, worker.yaml, agents.yaml]
# Name the images that you have pushed.
images:
  - {name: palestra, newName: registry.example.org/palestra, newTag: latest}
  - {name: palestra-worker, newName: registry.example.org/palestra-worker, newTag: latest}
