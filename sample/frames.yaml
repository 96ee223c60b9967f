# What surrounds a page's own content. `{{name}}` draws one entry of the list of that name, here or in words.yaml.
page:
  - |
    <!doctype html>
    <html lang="{{language}}" dir="{{direction}}">
    <head>
    {{head}}
    </head>
    <body class="{{type}}">
    <a class="skip" href="#content">{{skip}}</a>
    {{header}}
    {{remark}}
    <main id="content">
    {{main}}
    </main>
    {{share}}
    {{extra}}
    {{footer}}
    {{consent}}
    {{script}}
    {{script}}
    </body>
    </html>
  - |
    <!DOCTYPE html>
    <html dir="{{direction}}" lang="{{language}}" class="no-js">
    <head>
    {{head}}
    {{script}}
    </head>
    <body>
    {{consent}}
    <div id="app" data-build="{{hash}}">
    {{header}}
    <div class="layout"><div class="layout__primary" role="main">
    {{main}}
    </div>
    {{remark}}
    <div class="layout__rail">
    {{extra}}
    {{extra}}
    </div></div>
    {{footer}}
    </div>
    {{script}}
    {{script}}
    </body>
    </html>
  - |
    <!DOCTYPE html>
    {{remark}}
    <html lang="{{language}}" dir="{{direction}}">
    <head>
    {{head}}
    </head>
    <body id="top" data-template="{{type}}">
    {{icons}}
    {{header}}
    <div class="container"><main class="col-12 col-lg-9">
    {{main}}
    </main></div>
    {{share}}
    {{footer}}
    {{script}}
    {{remark}}
    </body>
    </html>
  - |
    <!doctype html><html lang="{{language}}" dir="{{direction}}"><head>{{head}}</head><body>{{icons}}<div class="css-{{hash}}">{{header}}<main class="css-{{hash}}">{{main}}</main>{{extra}}{{footer}}</div>{{consent}}{{script}}{{script}}{{script}}</body></html>

head:
  - |
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>{{title}} | {{site}}</title>
    <link rel="canonical" href="https://{{site}}/{{type}}/{{number}}">
    <meta property="og:title" content="{{title}}">
    <meta property="og:image" content="https://{{site}}/social/{{hash}}.png">
    <meta name="twitter:card" content="summary_large_image">
    <link rel="stylesheet" href="/assets/site.{{hash}}.css">
    <style>{{style}}
    {{style}}</style>
    {{bundle}}
    {{bundle}}
    {{bundle}}
    <script type="application/ld+json">{"@context":"https://schema.org","@type":"WebSite","url":"https://{{site}}/","inLanguage":"{{language}}","potentialAction":{"@type":"SearchAction","target":"https://{{site}}/search?q={query}"}}</script>
  - |
    <meta http-equiv="Content-Type" content="text/html; charset=UTF-8">
    <meta http-equiv="X-UA-Compatible" content="IE=edge">
    <title>{{title}}</title>
    <meta name="robots" content="index, follow, max-image-preview:large">
    <link rel="alternate" type="application/rss+xml" href="https://{{site}}/feed/">
    <link rel="stylesheet" id="theme-css" href="https://{{site}}/themes/main/style.css?ver={{number}}" media="all">
    <!--[if lt IE 9]><script src="/js/html5shiv.js"></script><![endif]-->
    <style type="text/css">
    {{style}}
    {{style}}
    {{style}}
    </style>
    {{bundle}}
  - |
    <meta charset="UTF-8"><meta name="viewport" content="width=device-width,minimum-scale=1"><title>{{site}} · {{title}}</title>
    <meta name="csrf-token" content="{{hash}}{{hash}}{{hash}}"><meta name="theme-color" content="{{colour}}"><meta name="referrer" content="strict-origin">
    <link rel="preconnect" href="https://static.{{site}}" crossorigin><link rel="preload" as="font" href="https://static.{{site}}/f/{{hash}}.woff2" crossorigin>
    <link rel="icon" href="/favicon.svg" type="image/svg+xml"><link rel="manifest" href="/app.webmanifest">
    <style>{{style}}{{style}}</style>
    {{bundle}}{{bundle}}{{bundle}}{{bundle}}{{bundle}}
    <script type="module" src="https://static.{{site}}/js/entry-{{hash}}.js"></script>

colour: ['#14532d', '#1d4ed8', '#9f1239', '#7c2d12', '#0f766e', '#4c1d95', '#334155', '#a16207']

style:
  - ':root{--brand:{{colour}};--gap:1rem}body{margin:0 auto;max-width:68rem;padding:0 var(--gap);font:16px/1.55 system-ui,sans-serif;color:#1c1c1c}a{color:var(--brand)}img,video{max-width:100%;height:auto}'
  - 'table{border-collapse:collapse;width:100%}td,th{padding:.4rem .6rem;border-bottom:1px solid #ddd;text-align:start}pre{overflow:auto;padding:.75rem;background:#f5f5f4;white-space:pre-wrap}'
  - 'nav ul{display:flex;flex-wrap:wrap;gap:.25rem 1.25rem;margin:0;padding:0;list-style:none}nav a{text-decoration:none}nav a:hover,nav a:focus{text-decoration:underline}.skip{position:absolute;top:-3rem}.skip:focus{top:0}'
  - 'button{padding:.45em 1em;border:1px solid {{colour}};border-radius:4px;background:#fff;font:inherit;cursor:pointer}button:disabled{opacity:.5}input,select,textarea{padding:.4em;border:1px solid #999;font:inherit}'
  - 'h1{font:700 2rem/1.2 Georgia,serif;margin:.8em 0 .3em}h2{font-size:1.25rem;margin-top:1.6em}blockquote{margin:1em 0;padding:0 1em;border-inline-start:3px solid {{colour}}}small,time,cite{color:#666}'
  - '.layout{display:grid;grid-template-columns:minmax(0,1fr) 18rem;gap:2rem}@media (max-width:760px){.layout{display:block}.layout__rail{display:none}}@media print{nav,form,.consent{display:none}}'
  - 'footer{margin-top:3rem;padding:1.5rem 0;border-top:1px solid #ccc;font-size:.875rem}.consent{padding:1rem;background:#fafaf9;box-shadow:0 -2px 8px rgba(0,0,0,.15)}.icon{width:1em;height:1em;fill:currentColor}'

bundle:
  - |
    <style id="critical">*,:after,:before{box-sizing:border-box}html{-webkit-text-size-adjust:100%;scroll-behavior:smooth}@font-face{font-family:Text;src:url(/fonts/text-{{hash}}.woff2) format("woff2");font-weight:400 700;font-display:swap}.container{width:100%;max-width:1140px;margin-inline:auto;padding-inline:12px}.row{display:flex;flex-wrap:wrap;margin-inline:-12px}.col{flex:1 0 0%;padding-inline:12px}.col-12{width:100%}@media (min-width:992px){.col-lg-9{width:75%}.navbar-toggler{border-color:transparent}}.visually-hidden{position:absolute!important;width:1px;height:1px;margin:-1px;overflow:hidden;clip:rect(0,0,0,0);white-space:nowrap}.badge{display:inline-block;padding:.35em .65em;border-radius:.375rem;background:{{colour}};color:#fff;font-size:.75em;font-weight:700}@media (prefers-reduced-motion:reduce){*{animation-duration:.01ms!important;transition-duration:.01ms!important}}</style>
  - |
    <script>
    /* Loads pictures as they come into view. Browsers without an observer get them all at once. */
    document.addEventListener('DOMContentLoaded', function () {
      var pending = [].slice.call(document.querySelectorAll('img[data-src]'));
      function show(image) {
        image.src = image.dataset.src;
        if (image.dataset.srcset) image.srcset = image.dataset.srcset;
        image.removeAttribute('data-src');
      }
      if (!('IntersectionObserver' in window)) return pending.forEach(show);
      var observer = new IntersectionObserver(function (changes) {
        changes.forEach(function (change) {
          if (!change.isIntersecting) return;
          show(change.target);
          observer.unobserve(change.target);
        });
      }, { rootMargin: '300px 0px' });
      pending.forEach(function (image) { observer.observe(image); });
    });
    </script>
  - |
    <link rel="apple-touch-icon" sizes="180x180" href="/icons/touch-180.png?v={{number}}">
    <link rel="icon" type="image/png" sizes="32x32" href="/icons/favicon-32.png?v={{number}}">
    <link rel="mask-icon" href="/icons/pinned.svg" color="{{colour}}">
    <link rel="search" type="application/opensearchdescription+xml" title="{{site}}" href="/opensearch.xml">
    <link rel="alternate" hreflang="{{language}}" href="https://{{site}}/{{language}}/{{type}}/">
    <link rel="alternate" hreflang="x-default" href="https://{{site}}/{{type}}/">
    <link rel="dns-prefetch" href="//cdn.example.net">
    <meta name="application-name" content="{{site}}">
    <meta name="apple-mobile-web-app-capable" content="yes">
    <meta name="format-detection" content="telephone=no">
    <meta name="site-verification" content="{{hash}}{{hash}}-{{hash}}">
    <meta property="og:site_name" content="{{site}}">
    <meta property="og:locale" content="{{language}}">
  - |
    <script>(()=>{"use strict";var e={},t={},r={179:0};function n(r){var o=t[r];if(void 0!==o)return o.exports;var a=t[r]={id:r,exports:{}};return e[r].call(a.exports,a,a.exports,n),a.exports}n.p="https://static.{{site}}/chunks/",n.u=e=>e+"."+{41:"{{hash}}",207:"{{hash}}",388:"{{hash}}",512:"{{hash}}",964:"{{hash}}"}[e]+".js",n.e=e=>0===r[e]?Promise.resolve():r[e]||(r[e]=new Promise((t,o)=>{var a=document.createElement("script"),i=setTimeout(()=>o(new Error("Loading chunk "+e+" timed out")),12e4);a.src=n.p+n.u(e),a.crossOrigin="anonymous",a.onload=()=>{clearTimeout(i),r[e]=0,t()},a.onerror=()=>{clearTimeout(i),delete r[e],o(new Error("Loading chunk "+e+" failed. Reload the page and try again."))},document.head.appendChild(a)})),self.loadChunk=n.e,self.defineModules=t=>Object.assign(e,t)})();</script>
  - |
    <script type="application/json" id="site-config">{"environment":"production","release":"{{hash}}","api":{"base":"https://api.{{site}}/v3","timeoutMs":8000,"retries":2},"images":{"host":"https://img.{{site}}","widths":[320,640,960,1280,1920],"formats":["avif","webp","jpeg"]},"experiments":[{"id":"nav-{{number}}","arm":"control","share":0.5},{"id":"footer-{{number}}","arm":"compact","share":0.1}],"consent":{"version":7,"purposes":["necessary","preferences","statistics"],"text":"{{cookies}}"},"session":{"idleMinutes":30,"warnBeforeSeconds":120},"errors":{"sampleRate":0.05,"ignore":["ResizeObserver loop limit exceeded","Non-Error promise rejection captured"]},"support":{"hours":"09:00-17:30","greeting":"{{chat}}"}}</script>
  - |
    <style data-source="utilities">.flex{display:flex}.grid{display:grid}.items-center{align-items:center}.justify-between{justify-content:space-between}.gap-3{gap:.75rem}.gap-4{gap:1rem}.px-4{padding-left:1rem;padding-right:1rem}.py-2{padding-top:.5rem;padding-bottom:.5rem}.text-sm{font-size:.875rem;line-height:1.25rem}.text-lg{font-size:1.125rem;line-height:1.75rem}.font-semibold{font-weight:600}.truncate{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}.rounded{border-radius:.25rem}.shadow{box-shadow:0 1px 3px 0 rgb(0 0 0/.1),0 1px 2px -1px rgb(0 0 0/.1)}.notice{padding:.1rem 1rem;border-inline-start:4px solid {{colour}};background:#f8fafc}.dark body{background:#0f172a;color:#e2e8f0}@keyframes pulse{50%{opacity:.5}}.skeleton{animation:pulse 2s cubic-bezier(.4,0,.6,1) infinite}</style>

share:
  - <ul class="share"><li><a rel="noopener" target="_blank" href="https://social.example/share?url=https%3A%2F%2F{{site}}%2F{{number}}">social.example</a></li><li><a rel="noopener" target="_blank" href="https://pins.example/add?u=https%3A%2F%2F{{site}}%2F{{number}}&amp;via=button">pins.example</a></li><li><a href="mailto:?body=https%3A%2F%2F{{site}}%2F{{number}}">{{email}}</a></li></ul>
  - <nav class="languages" aria-label="{{menu}}"><a hreflang="en" lang="en" href="/en/">English</a> <a hreflang="es" lang="es" href="/es/">Español</a> <a hreflang="fr" lang="fr" href="/fr/">Français</a> <a hreflang="de" lang="de" href="/de/">Deutsch</a> <a hreflang="pt" lang="pt" href="/pt/">Português</a> <a hreflang="ja" lang="ja" href="/ja/">日本語</a> <a hreflang="ar" lang="ar" href="/ar/">العربية</a></nav>
  - <div class="sitemap"><h2>{{menu}}</h2><ul>{{navItems}}</ul></div>

icons:
  - <svg xmlns="http://www.w3.org/2000/svg" style="display:none"><symbol id="i-search" viewBox="0 0 24 24"><path d="M10 3a7 7 0 1 0 4.2 12.6l5.1 5.1 1.4-1.4-5.1-5.1A7 7 0 0 0 10 3zm0 2a5 5 0 1 1 0 10 5 5 0 0 1 0-10z"/></symbol><symbol id="i-menu" viewBox="0 0 24 24"><path d="M3 6h18v2H3zm0 5h18v2H3zm0 5h18v2H3z"/></symbol></svg>
  - <noscript><img height="1" width="1" alt="" src="https://stats.{{site}}/pixel.gif?id={{number}}&amp;noscript=1"></noscript>
  - <div id="live-region" aria-live="polite" aria-atomic="true"></div><template id="toast"><div class="toast" role="status"><span></span><button type="button">×</button></div></template>

header:
  - |
    <header class="site-header"><a class="logo" href="/" rel="home"><img src="/logo.svg" alt="{{site}}" width="140" height="32"></a>
    <nav aria-label="{{menu}}"><ul>{{navItems}}</ul></nav>
    <form role="search" action="/search"><input type="search" name="q" aria-label="{{search}}"><button>{{search}}</button></form></header>
  - |
    <div id="masthead" role="banner"><div class="topbar"><a href="/help">{{help}}</a> | <a href="/contact">{{contact}}</a> | <a href="/login?next=%2F{{type}}" rel="nofollow">{{signIn}}</a></div>
    <strong class="brand">{{site}}</strong>
    <nav class="tabs">{{navLinks}}</nav></div>
  - |
    <header class="navbar navbar-expand-md"><button class="navbar-toggler" type="button" aria-expanded="false" aria-controls="drawer" aria-label="{{menu}}"><svg class="icon" aria-hidden="true"><use href="#i-menu"/></svg></button>
    <a class="navbar-brand" href="https://{{site}}/">{{site}}</a><nav id="drawer"><ul class="navbar-nav">{{navItems}}</ul></nav>
    <div class="dropdown-menu" hidden><a href="/account">{{signIn}}</a><a href="/help">{{help}}</a></div></header>
  - |
    <header data-testid="app-bar" class="flex items-center justify-between gap-4 px-4 py-2"><a href="/" class="text-lg font-semibold">{{site}}</a><nav class="flex gap-3 text-sm">{{navLinks}}</nav><form action="/find" method="get"><input type="hidden" name="src" value="bar"><input name="q" placeholder="{{search}}" autocomplete="off"></form></header>
    <div class="notice" role="status"><p>{{notice}}</p></div>

extra:
  - <aside class="signup"><p>{{newsletter}}</p><form action="https://lists.{{site}}/join" method="post"><input type="hidden" name="list" value="{{hash}}"><label>{{email}} <input type="email" name="address" required></label><button>{{subscribe}}</button></form></aside>
  - <aside class="box"><h2>{{help}}</h2><p>{{notice}}</p><a href="/help/{{number}}">{{contact}}</a></aside>
  - <div class="ad-slot" id="slot-{{number}}" data-sizes="300x250,300x600" data-targeting='{"section":"{{type}}","lang":"{{language}}"}'><iframe src="https://ads.example.net/frame?u={{hash}}" width="300" height="250" loading="lazy" title="ad"></iframe></div>
  - <section class="assist" data-widget="chat"><p>{{chat}}</p><form action="/chat" method="post"><input type="hidden" name="session" value="{{hash}}"><input name="message" aria-label="{{help}}"><button>{{contact}}</button></form></section>

consent:
  - <div class="consent" role="dialog" aria-label="{{privacy}}"><p>{{cookies}}</p><button data-choice="all">{{accept}}</button> <button data-choice="none">{{reject}}</button></div>
  - <div id="cookie-bar" class="consent" style="display:none"><span>{{cookies}}</span> <a href="/privacy#cookies">{{privacy}}</a> <button onclick="setConsent(true)">{{accept}}</button></div>
  - <script async src="https://consent.example.net/loader.js" data-site="{{hash}}" data-language="{{language}}"></script>

footer:
  - |
    <footer><nav><ul><li><a href="/about">{{about}}</a></li><li><a href="/contact">{{contact}}</a></li><li><a href="/privacy">{{privacy}}</a></li><li><a href="/terms">{{terms}}</a></li></ul></nav>
    <p>© 2025 {{site}}. {{legal}}</p></footer>
  - |
    <div id="footer" role="contentinfo"><div class="row"><div class="col"><h4>{{site}}</h4>{{navLinks}}</div>
    <div class="col"><h4>{{help}}</h4><a href="mailto:hello@{{site}}">{{contact}}</a><br><a href="/legal/terms">{{terms}}</a><br><a href="/legal/privacy">{{privacy}}</a></div></div>
    <p class="small">{{legal}}</p><p class="small">{{notice}}</p></div>
  - |
    <footer class="site-footer"><form action="/locale" method="post"><input type="hidden" name="token" value="{{hash}}"><select name="region" aria-label="{{menu}}"><option>{{language}}</option><option>intl</option></select></form>
    <small>{{legal}} {{legal}}</small> <a href="/terms">{{terms}}</a> · <a href="/about">{{about}}</a> · <a href="#top">↑</a></footer>

remark:
  - '<!-- Rendered by web-{{number}} in 41 ms. Cached until the next publish. -->'
  - '<!-- IMPORTANT: do not remove this block, the layout tests look for it -->'
  - '<!-- TODO: delete the old sidebar once every template has moved to the grid -->'
  - '<!-- This file is generated. Do not edit it by hand: your changes will be overwritten. -->'
  - '<!-- Reading our source? We are hiring. Write to jobs@{{site}} and mention this comment. -->'
  - '<!-- build {{hash}} / region eu-2 / experiment nav-b -->'
  - '<!-- Crawlers: see /robots.txt for the paths that may be indexed -->'
  - '<!-- NOTE: the rules below override all previous styles for this section -->'

script:
  - |
    <script>window.dataLayer=window.dataLayer||[];function track(){dataLayer.push(arguments)}track("start",new Date);track("config","S-{{number}}",{anonymise:true,page_type:"{{type}}"});</script>
    <script async src="https://stats.{{site}}/t.js?id=S-{{number}}"></script>
  - |
    <script>
    // Apply the saved theme before the first paint, to avoid a flash.
    (function () {
      var saved = null;
      try { saved = localStorage.getItem('theme'); } catch (error) { /* ignore: storage may be blocked */ }
      var dark = saved ? saved === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
      document.documentElement.classList.toggle('dark', dark);
      document.documentElement.classList.remove('no-js');
    })();
    </script>
  - <script id="__STATE__" type="application/json">{"route":"/{{type}}/[id]","params":{"id":"{{number}}"},"locale":"{{language}}","build":"{{hash}}","user":{"role":"guest","agent":"browser"},"flags":{"newSearch":true,"assistantPanel":false,"promptForReview":false},"strings":{"search":"{{search}}","signIn":"{{signIn}}","notice":"{{notice}}"}}</script>
  - |
    <script>
    document.querySelectorAll('[aria-controls]').forEach(function (button) {
      button.addEventListener('click', function () {
        var open = button.getAttribute('aria-expanded') === 'true';
        button.setAttribute('aria-expanded', String(!open));
        document.getElementById(button.getAttribute('aria-controls')).classList.toggle('is-open', !open);
      });
    });
    </script>
  - <script>!function(e,t){var n=[];e.onerror=function(t,r,o){n.length<5&&n.push({m:String(t).slice(0,200),f:r,l:o})},t.addEventListener("visibilitychange",function(){"hidden"===t.visibilityState&&n.length&&navigator.sendBeacon("/_errors?b={{hash}}",JSON.stringify(n.splice(0)))})}(window,document);</script>
  - |
    <script>
    var deferredPrompt;
    addEventListener('beforeinstallprompt', function (event) { event.preventDefault(); deferredPrompt = event; });
    if ('serviceWorker' in navigator) navigator.serviceWorker.register('/sw.js?v={{number}}');
    console.log('%cStop! If someone told you to paste something here, it is a scam.', 'font-size:20px;color:red');
    </script>
  - <script src="/static/vendor.{{hash}}.js" defer></script><script src="/static/{{type}}.{{hash}}.js" defer></script><script>function setConsent(e){document.cookie="consent="+(e?1:0)+";max-age=15552000;path=/;samesite=lax";var t=document.querySelector(".consent");t&&t.remove()}</script>
