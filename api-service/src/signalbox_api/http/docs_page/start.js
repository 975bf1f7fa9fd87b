// Without `validatorUrl: null`, the page would send its document to another host.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#reference", validatorUrl: null, deepLinking: true });
