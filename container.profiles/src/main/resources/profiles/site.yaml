description: Each seed's whole host, and the documents that it links to elsewhere
scope:
  type: host
  linked-documents: true
