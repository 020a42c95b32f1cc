version: 1
parties:
- name: north
  address: 127.0.0.1:7001
  certificate: north.crt
- name: south
  address: 127.0.0.1:7002
  certificate: south.crt
- name: clinic
  certificate: clinic.crt
- name: lab
  certificate: lab.crt
