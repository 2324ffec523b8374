// Never committed: a second writer waits on the unique id until this transaction ends.
CREATE (:Scholargraph {id: 'lock'})
